/* It holds the text of one request, or the arrays of one mesh, and one piece of the file. */
#include "api/hosting/recording_file.h"

#include "api/hosting/recording.h"
#include "api/schema/mesh_geometry.h"
#include "api/wire/json_output.h"
#include "api/wire/request_json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    PIECE_BYTES = 64 * 1024,
    TEXT_BYTES_IN_A_STEP = 64 * 1024,
    TRIPLES_IN_A_STEP = 1024,
    GZIP_WINDOW_BITS = 16 + MAX_WBITS,
    COMPRESSION_LEVEL = 4, /* higher ones take twice as long, for a few per cent */
    MEMORY_LEVEL = 8
};

struct api_download {
    recording *source; /* or NULL, if not even the world fitted */
    tape_reader reader;
    recorded_entry entry;
    geometry_writer *geometry; /* of a mesh whose line is not yet whole; or NULL */
    byte_buffer text;
    size_t packed; /* how much of the text the compressor has taken */
    bool has_all_text, has_ended;
    z_stream gzip;
    char piece[PIECE_BYTES];
};

/* So that zlib's memory is counted with the rest. */
static void *allocate_for_zlib(void *unused, unsigned count, unsigned size) {
    (void)unused;
    return calloc(count, size);
}

static void free_for_zlib(void *unused, void *piece) {
    (void)unused;
    free(piece);
}

api_download *recording_file_open(hosted_world *world) {
    api_download *self = calloc(1, sizeof *self);
    if (!self) {
        return NULL;
    }
    self->gzip = (z_stream){.zalloc = allocate_for_zlib, .zfree = free_for_zlib};
    if (deflateInit2(&self->gzip, COMPRESSION_LEVEL, Z_DEFLATED, GZIP_WINDOW_BITS, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        free(self);
        return NULL;
    }
    self->entry = (recorded_entry){.call = {.limit = SIZE_MAX}, .body = {.limit = SIZE_MAX}};
    self->text.limit = SIZE_MAX;
    self->source = (recording *)entry_retain((registry_entry *)world->recording);
    if (self->source) {
        tape_reader_open(&self->reader, &self->source->entries);
    }
    return self;
}

void api_download_close(api_download *download) {
    if (!download) {
        return;
    }
    deflateEnd(&download->gzip);
    geometry_writer_close(download->geometry);
    free(download->entry.call.bytes);
    free(download->entry.body.bytes);
    free(download->text.bytes);
    entry_release((registry_entry *)download->source);
    free(download);
}

static void put_literal(byte_buffer *text, const char *literal) {
    buffer_append(text, literal, strlen(literal));
}

static void begin_line(byte_buffer *text, const char *call, size_t size, bool has_send) {
    put_literal(text, "{");
    json_put_key(text, "call");
    json_put_text(text, call, size);
    put_literal(text, has_send ? ",\"send\":" : "");
}

static void end_line(byte_buffer *text) {
    put_literal(text, "}\n");
}

static bool write_request(api_download *self) {
    static const char *const left_out[] = {"instance", NULL};
    const byte_buffer *call = &self->entry.call;
    const byte_buffer *body = &self->entry.body;
    if (call->state != BUFFER_OK || body->state != BUFFER_OK) {
        return false;
    }
    begin_line(&self->text, call->bytes, call->size, body->size > 0);
    bool written =
        body->size == 0 || write_request_as_json(&self->text, body->bytes, body->size, left_out);
    end_line(&self->text);
    return written;
}

static bool begin_mesh(api_download *self, const recorded_mesh *kept) {
    char call[sizeof "PUT /v1/meshes/" + NAME_MAX_BYTES];
    snprintf(call, sizeof call, "PUT /v1/meshes/%s", kept->name.text);
    begin_line(&self->text, call, strlen(call), true);
    self->geometry =
        geometry_writer_open_for_recording(&kept->mesh->shape, shared_names_view(kept->names));
    return self->geometry != NULL;
}

static bool write_more_text(api_download *self) {
    if (self->geometry) {
        value_writer out = json_writer_to(&self->text);
        if (write_more_geometry(&out, self->geometry, TRIPLES_IN_A_STEP)) {
            geometry_writer_close(self->geometry);
            self->geometry = NULL;
            end_line(&self->text);
        }
        return true;
    }
    if (!recording_read(&self->reader, &self->entry)) {
        self->has_all_text = true;
        return true;
    }
    return self->entry.mesh ? begin_mesh(self, self->entry.mesh) : write_request(self);
}

static bool refill_text(api_download *self) {
    json_keep_last_byte(&self->text);
    self->packed = self->text.size;
    bool going = true;
    while (going && !self->has_all_text && self->text.size < TEXT_BYTES_IN_A_STEP) {
        going = write_more_text(self) && self->text.state == BUFFER_OK;
    }
    return going;
}

static bool pack_some_text(api_download *self) {
    size_t left = self->text.size - self->packed;
    size_t offered = left < TEXT_BYTES_IN_A_STEP ? left : TEXT_BYTES_IN_A_STEP;
    self->gzip.next_in = offered > 0 ? (Bytef *)self->text.bytes + self->packed : NULL;
    self->gzip.avail_in = (uInt)offered;
    int status = deflate(&self->gzip, self->has_all_text && left == 0 ? Z_FINISH : Z_NO_FLUSH);
    self->packed += offered - self->gzip.avail_in;
    self->has_ended = status == Z_STREAM_END;
    return status == Z_OK || self->has_ended;
}

bool api_download_next(api_download *download, const char **bytes, size_t *size) {
    download->gzip.next_out = (Bytef *)download->piece;
    download->gzip.avail_out = PIECE_BYTES;
    bool going = true;
    while (going && !download->has_ended && download->gzip.avail_out > 0) {
        bool lacks_text = download->packed == download->text.size && !download->has_all_text;
        going = lacks_text ? refill_text(download) : pack_some_text(download);
    }
    *bytes = download->piece;
    *size = PIECE_BYTES - download->gzip.avail_out;
    return going;
}
