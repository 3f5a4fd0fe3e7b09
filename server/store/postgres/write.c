/*
 * Writes items. A world gets a new version whenever it changes hands, and only its holder knows
 * that version. Each write is conditional on it, so a node that has lost a world cannot commit.
 */
#include "server/store/pieces.h"
#include "server/store/postgres/items.h"
#include "server/store/postgres/schema.h"

#include <string.h>

#define FOREIGN_KEY_VIOLATION "23503"

typedef struct writing {
    session *session;
    int64_t node;
    storage_write *write;
    int64_t id;      /* of the item's row */
    int64_t version; /* that it will have */
} writing;

static storage_status take_id(writing *self, int rows, storage_status otherwise) {
    self->id = rows > 0 ? session_number(self->session, 0, 0) : 0;
    return rows > 0 ? STORAGE_OK : otherwise;
}

static void add_pieces(writing *self, size_t from) {
    for (size_t at = from; at < self->write->size && !self->session->failed; at += PIECE_BYTES) {
        piece added = piece_of(self->write, at);
        session_query(self->session, "INSERT INTO collided_pieces VALUES ($1, $2, $3, $4)",
                      (parameter[]){number_parameter(self->id),
                                    number_parameter((int64_t)added.start),
                                    number_parameter(added.checksum),
                                    bytes_parameter(added.bytes, added.size),
                                    {0}});
    }
}

/* The foreign key refuses a mesh that has just been replaced, and then guards the others. */
static void set_uses(writing *self) {
    parameter world = number_parameter(self->id);
    session_query(self->session, "DELETE FROM collided_uses WHERE world = $1",
                  (parameter[]){world, {0}});
    for (size_t i = 0; i < self->write->mesh_count; i++) {
        session_query(self->session, "INSERT INTO collided_uses VALUES ($1, $2)",
                      (parameter[]){world, number_parameter(self->write->meshes[i]), {0}});
    }
}

/* With one piece and no change of meshes this statement is the whole write: one round trip. */
static storage_status append(writing *self) {
    static const char SQL[] =
        "WITH item AS (UPDATE collided_items SET size = $3, summary = $4,"
        " changed = " NOW_MILLISECONDS " - $7,"
        " lease_until = " GRANTED_UNTIL " WHERE version = $1 AND size = $2 RETURNING id),"
        " added AS (INSERT INTO collided_pieces SELECT id, $2, $5, $6 FROM item WHERE $3 > $2)"
        " SELECT id FROM item";
    const storage_write *write = self->write;
    piece first = piece_of(write, 0);
    int rows = session_query(self->session, SQL,
                             (parameter[]){number_parameter(write->version),
                                           number_parameter((int64_t)write->start),
                                           number_parameter((int64_t)(write->start + write->size)),
                                           text_parameter(write->summary),
                                           number_parameter(first.checksum),
                                           bytes_parameter(first.bytes, first.size),
                                           number_parameter(to_milliseconds(write->idle_seconds)),
                                           {0}});
    self->version = write->version;
    return take_id(self, rows, STORAGE_STALE);
}

/* Worlds name a mesh by its version, so that stays. Its offsets tell other nodes of the change. */
static storage_status amend(writing *self) {
    const storage_write *write = self->write;
    int rows = session_query(self->session,
                             "UPDATE collided_items SET first = $2, size = $3"
                             " WHERE version = $1 AND size = $2 RETURNING id",
                             (parameter[]){number_parameter(write->version),
                                           number_parameter((int64_t)write->start),
                                           number_parameter((int64_t)(write->start + write->size)),
                                           {0}});
    self->version = write->version;
    storage_status status = take_id(self, rows, STORAGE_STALE);
    session_query(self->session, "DELETE FROM collided_pieces WHERE item = $1",
                  (parameter[]){number_parameter(self->id), {0}});
    return status;
}

/* The new version bars an append that is still on its way. A world without bytes has none. */
static storage_status recover(writing *self) {
    const storage_write *write = self->write;
    parameter size = number_parameter((int64_t)write->start);
    self->version = write->start > 0 ? self->version : write->version;
    int rows = session_query(self->session,
                             "UPDATE collided_items SET version = $2, size = $3, summary = $4,"
                             " lease_until = " GRANTED_UNTIL " WHERE version = $1 RETURNING id",
                             (parameter[]){number_parameter(write->version),
                                           number_parameter(self->version),
                                           size,
                                           text_parameter(write->summary),
                                           {0}});
    storage_status status = take_id(self, rows, STORAGE_STALE);
    session_query(self->session, "DELETE FROM collided_pieces WHERE item = $1 AND start >= $2",
                  (parameter[]){number_parameter(self->id), size, {0}});
    return status;
}

static storage_status insert(writing *self, storage_status if_present) {
    const storage_write *write = self->write;
    int rows = session_query(
        self->session,
        "INSERT INTO collided_items (kind, name, version, size, summary, node, expires_after,"
        " lease_until, changed) VALUES ($1, $2, $3, $4, $5, $6, $7, " GRANTED_UNTIL
        ", " NOW_MILLISECONDS ")"
        " ON CONFLICT (kind, name) DO NOTHING RETURNING id",
        (parameter[]){number_parameter(write->kind),
                      text_parameter(write->name),
                      number_parameter(self->version),
                      number_parameter((int64_t)write->size),
                      text_parameter(write->summary),
                      number_parameter(self->node),
                      number_parameter(to_milliseconds(write->expires_after)),
                      {0}});
    return take_id(self, rows, if_present);
}

/* What stands in the way goes first, if this node may remove it. */
static storage_status put(writing *self) {
    storage_write *write = self->write;
    bool may_replace = write->action == STORAGE_PUT;
    int rows = session_query(self->session,
                             "DELETE FROM collided_items WHERE kind = $1 AND name = $2 AND"
                             " (" IS_GONE " OR $4::bigint = 1 AND"
                             " (node = $3 OR " HAS_LAPSED ")) RETURNING NOT " IS_GONE,
                             (parameter[]){number_parameter(write->kind),
                                           text_parameter(write->name),
                                           number_parameter(self->node),
                                           number_parameter(may_replace),
                                           {0}});
    write->existed = rows > 0 && session_truth(self->session, 0, 0);
    return insert(self, may_replace ? STORAGE_NOT_OWNER : STORAGE_EXISTS);
}

static storage_status remove_version(writing *self) {
    parameter version[] = {number_parameter(self->write->version), {0}};
    if (self->write->kind == ITEM_MESH) {
        session_query(self->session,
                      "DELETE FROM collided_items WHERE " IS_GONE
                      " AND id IN (SELECT world FROM collided_uses WHERE mesh = $1)",
                      version);
    }
    int rows = session_query(self->session,
                             "DELETE FROM collided_items WHERE version = $1 RETURNING id", version);
    return take_id(self, rows, STORAGE_STALE);
}

static storage_status write_row(writing *self) {
    switch (self->write->action) {
    case STORAGE_APPEND:
        return append(self);
    case STORAGE_AMEND:
        return amend(self);
    case STORAGE_RECOVER:
        return recover(self);
    case STORAGE_DELETE:
        return remove_version(self);
    case STORAGE_REWRITE:
        return remove_version(self) == STORAGE_OK ? insert(self, STORAGE_STALE) : STORAGE_STALE;
    default:
        return put(self);
    }
}

static storage_status explain_failure(writing *self) {
    if (strcmp(self->session->error_code, FOREIGN_KEY_VIOLATION) != 0) {
        return STORAGE_FAILED;
    }
    session_reset(self->session); /* it is an answer, and nothing for the log */
    return self->write->kind == ITEM_MESH ? STORAGE_IN_USE : STORAGE_STALE;
}

static storage_status write_in_transaction(writing *self) {
    const storage_write *write = self->write;
    self->version = random_identity(self->session);
    session_execute(self->session, "BEGIN");
    storage_status status = write_row(self);
    if (status == STORAGE_OK) {
        add_pieces(self, write->action == STORAGE_APPEND ? PIECE_BYTES : 0);
    }
    if (status == STORAGE_OK && write->meshes && write->action != STORAGE_DELETE) {
        set_uses(self);
    }
    if (self->session->failed) {
        return explain_failure(self);
    }
    if (status != STORAGE_OK) {
        return status;
    }
    return session_execute(self->session, "COMMIT") ? STORAGE_OK : STORAGE_IN_DOUBT;
}

/* A bare renewal that is in doubt leaves nothing to undo. */
static storage_status write_in_one_statement(writing *self) {
    storage_status status = append(self);
    if (!self->session->failed) {
        return status;
    }
    return self->write->size > 0 ? STORAGE_IN_DOUBT : STORAGE_FAILED;
}

/*
 * The pieces are left for postgres_tidy. The world is the same with its head or without, so a trim
 * that is in doubt leaves nothing to undo.
 */
static storage_status trim(session *self, const storage_write *write) {
    static const char SQL[] =
        "WITH former AS (SELECT first FROM collided_items WHERE version = $1),"
        " item AS (UPDATE collided_items SET first = greatest(first, $2),"
        " lease_until = " GRANTED_UNTIL " WHERE version = $1 RETURNING id),"
        " noted AS (INSERT INTO collided_litter SELECT id, generate_series($2, first + 1, $3)"
        " FROM item, former ON CONFLICT DO NOTHING) SELECT id FROM item";
    int rows = session_query(self, SQL,
                             (parameter[]){number_parameter(write->version),
                                           number_parameter((int64_t)write->start),
                                           number_parameter(-PIECE_BYTES),
                                           {0}});
    if (self->failed) {
        return STORAGE_FAILED;
    }
    return rows > 0 ? STORAGE_OK : STORAGE_STALE;
}

storage_status postgres_write(session *self, int64_t node, storage_write *write) {
    if (write->action == STORAGE_TRIM) {
        return trim(self, write);
    }
    writing state = {.session = self, .node = node, .write = write};
    bool simple = write->action == STORAGE_APPEND && write->size <= PIECE_BYTES && !write->meshes;
    storage_status status = simple ? write_in_one_statement(&state) : write_in_transaction(&state);
    write->version = state.version;
    return status;
}
