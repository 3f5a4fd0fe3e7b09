/* Finds, lists and reads items. To open a world is to take it over. */
#include "api/wire/buffer.h"
#include "api/wire/text.h"
#include "server/store/pieces.h"
#include "server/store/postgres/items.h"
#include "server/store/postgres/schema.h"

#include <stdlib.h>
#include <string.h>

static piece piece_in_row(const session *self, int row) {
    return (piece){(size_t)session_number(self, row, 0), (uint32_t)session_number(self, row, 1),
                   PQgetvalue(self->result, row, 2), (size_t)PQgetlength(self->result, row, 2)};
}

/* A version without such pieces gives one row of nulls, which is damage. */
#define PIECES_OF_HELD                                                                             \
    " SELECT start, checksum, bytes FROM held LEFT JOIN collided_pieces"                           \
    " ON item = id AND start >= $2 AND start < $3 ORDER BY start"

storage_status postgres_read(session *self, const storage_item *item, size_t start,
                             byte_buffer *out) {
    static const char OF_WORLD[] =
        "WITH held AS (UPDATE collided_items SET lease_until = " GRANTED_UNTIL
        " WHERE version = $1 RETURNING id)" PIECES_OF_HELD;
    static const char OF_MESH[] = "WITH held AS (SELECT id FROM collided_items"
                                  " WHERE version = $1 AND first <= $2)" PIECES_OF_HELD;
    int rows = session_query(self, item->kind == ITEM_WORLD ? OF_WORLD : OF_MESH,
                             (parameter[]){number_parameter(item->version),
                                           number_parameter((int64_t)start),
                                           number_parameter((int64_t)start + PIECE_BYTES),
                                           {0}});
    storage_status status = rows > 0 ? STORAGE_OK : STORAGE_STALE;
    for (int row = 0; row < rows && status == STORAGE_OK; row++) {
        status = join_piece(out, &start, piece_in_row(self, row));
    }
    return status;
}

#define ITEM_COLUMNS "version, first, size, " IDLE_MILLISECONDS

static storage_item item_in_row(const session *self, item_kind kind) {
    return (storage_item){.kind = kind,
                          .version = session_number(self, 0, 0),
                          .first = (size_t)session_number(self, 0, 1),
                          .end = (size_t)session_number(self, 0, 2),
                          .idle_seconds = (double)session_number(self, 0, 3) / 1e3};
}

/*
 * Why a world could not be taken. A row of this node's own, for a world that is not durable and
 * not in its memory, is left from a creation that was in doubt.
 */
static storage_status explain_refusal(session *self, int64_t node, const char *name) {
    static const char SQL[] = "WITH stray AS (DELETE FROM collided_items"
                              " WHERE kind = 0 AND name = $1 AND node = $2 AND size = 0)"
                              " SELECT size > 0 FROM collided_items WHERE kind = 0 AND name = $1"
                              " AND (node <> $2 OR size > 0) AND NOT " IS_GONE;
    if (!session_query(self, SQL,
                       (parameter[]){text_parameter(name), number_parameter(node), {0}})) {
        return STORAGE_ABSENT;
    }
    return session_truth(self, 0, 0) ? STORAGE_NOT_OWNER : STORAGE_ELSEWHERE;
}

static storage_status take_world(session *self, int64_t node, const char *name,
                                 storage_item *item) {
    static const char SQL[] =
        "UPDATE collided_items SET node = $2, version = $3, lease_until = " GRANTED_UNTIL
        " WHERE kind = 0 AND name = $1 AND size > 0 AND (node = $2 OR " HAS_LAPSED ")"
        " AND NOT " HAS_EXPIRED " RETURNING " ITEM_COLUMNS;
    int64_t version = random_identity(self);
    parameter values[] = {
        text_parameter(name), number_parameter(node), number_parameter(version), {0}};
    if (!session_query(self, SQL, values)) {
        return explain_refusal(self, node, name);
    }
    *item = item_in_row(self, ITEM_WORLD);
    return STORAGE_OK;
}

storage_status postgres_find(session *self, item_kind kind, const char *name, storage_item *item) {
    if (!session_query(self,
                       "SELECT " ITEM_COLUMNS " FROM collided_items WHERE kind = $1 AND name = $2",
                       (parameter[]){number_parameter(kind), text_parameter(name), {0}})) {
        return STORAGE_ABSENT;
    }
    *item = item_in_row(self, kind);
    return STORAGE_OK;
}

storage_status postgres_open(session *self, int64_t node, item_kind kind, const char *name,
                             storage_item *item) {
    return kind == ITEM_WORLD ? take_world(self, node, name, item)
                              : postgres_find(self, kind, name, item);
}

/* The database refuses what is not UTF-8. Names are ASCII, so this sorts among them alike. */
static void copy_as_ascii(char copy[NAME_MAX_BYTES + 1], const char *text) {
    size_t size = strnlen(text, NAME_MAX_BYTES);
    for (size_t i = 0; i < size; i++) {
        copy[i] = (char)((unsigned char)text[i] < 0x7F ? text[i] : 0x7F);
    }
    copy[size] = '\0';
}

/* Each is followed by a space. */
static byte_buffer join_names(const name_set *names) {
    byte_buffer joined = {.limit = SIZE_MAX};
    for (size_t i = 0; names && i < names->count; i++) {
        size_t size = strlen(names->names[i]);
        if (is_valid_name(names->names[i], size)) {
            buffer_append(&joined, names->names[i], size);
            buffer_append(&joined, " ", 1);
        }
    }
    buffer_append(&joined, "", 1);
    return joined;
}

storage_status postgres_list(session *self, const storage_query *query) {
    static const char SQL[] =
        "SELECT name, summary, " IDLE_MILLISECONDS
        " FROM collided_items WHERE kind = $1 AND name > $2"
        " AND NOT " IS_GONE " AND ($4::text IS NULL OR name = ANY (string_to_array($4, ' ')))"
        " AND ($5::text IS NULL OR id IN (SELECT world FROM collided_uses"
        " JOIN collided_items used ON used.version = mesh WHERE used.kind = 1 AND used.name = $5))"
        " ORDER BY name LIMIT $3";
    char after[NAME_MAX_BYTES + 1];
    copy_as_ascii(after, query->after);
    byte_buffer names = join_names(query->among);
    parameter values[] = {
        number_parameter(query->kind),           text_parameter(after),
        number_parameter((int64_t)query->limit), text_parameter(query->among ? names.bytes : NULL),
        text_parameter(query->using_mesh),       {0}};
    int rows = names.state == BUFFER_OK ? session_query(self, SQL, values) : 0;
    bool going = true;
    for (int row = 0; going && row < rows; row++) {
        storage_listing listed = {PQgetvalue(self->result, row, 0),
                                  PQgetvalue(self->result, row, 1),
                                  (double)session_number(self, row, 2) / 1e3};
        going = query->visit(query->context, &listed);
    }
    free(names.bytes);
    return names.state == BUFFER_OK ? STORAGE_OK : STORAGE_FAILED;
}
