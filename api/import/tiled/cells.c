/*
 * Memory grows with what is really unpacked, and stops a little past what the layer's size allows.
 */
#include "api/import/tiled/cells.h"

#include "api/import/tiled/values.h"

#include <ctype.h>
#include <inttypes.h>
#include <nettle/base64.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define SEPARATORS ", \t\r\n"

enum {
    STEP_BYTES = 1 << 16,
    BYTES_PER_WORK = 8,
    WORK_PER_UNPACKING = 500,
    ZLIB_OR_GZIP = MAX_WBITS + 32,
    USUAL_WINDOW_LOG = 23 /* the most that zstd asks for below its "ultra" levels */
};

typedef struct unpacking {
    tiled_reader *reader;
    mesh_bytes packed; /* what is still to be read */
    byte_buffer *cells;
    size_t wanted_bytes;
} unpacking;

static bool fail_damaged(tiled_reader *reader, const char *format) {
    return tiled_fail(reader, PROBLEM_INVALID,
                      "its cells are not sound %s. Restore the file, or save it again from Tiled.",
                      format);
}

static bool has_too_many(const unpacking *self) {
    return self->cells->size > self->wanted_bytes;
}

static bool read_csv(unpacking *self) {
    const char *at = self->packed.data;
    for (at += strspn(at, SEPARATORS); *at && !has_too_many(self); at += strspn(at, SEPARATORS)) {
        uint64_t gid = 0;
        const char *start = at;
        for (; isdigit((unsigned char)*at) && gid <= UINT32_MAX; at++) {
            gid = 10 * gid + (uint64_t)(*at - '0');
        }
        if (at == start || gid > UINT32_MAX) {
            return fail_damaged(self->reader, "tile numbers");
        }
        const char bytes[] = {(char)gid, (char)(gid >> 8), (char)(gid >> 16), (char)(gid >> 24)};
        buffer_append(self->cells, bytes, sizeof bytes);
        if (!tiled_spend(self->reader, 1)) {
            return false;
        }
    }
    return tiled_check_buffer(self->reader, self->cells);
}

/* White space is passed over, and the padding may be missing. */
static bool read_base64(tiled_reader *reader, mesh_bytes text, byte_buffer *bytes) {
    struct base64_decode_ctx context;
    base64_decode_init(&context);
    buffer_reserve(bytes, BASE64_DECODE_LENGTH(text.size));
    return tiled_check_buffer(reader, bytes) && tiled_spend(reader, text.size / BYTES_PER_WORK) &&
           (base64_decode_update(&context, &bytes->size, (uint8_t *)bytes->bytes, text.size,
                                 text.data) ||
            fail_damaged(reader, "base64"));
}

/* Makes room for STEP_BYTES more, and sets how many packed bytes the step may read. */
static bool begin_step(unpacking *self, size_t *readable) {
    *readable = self->packed.size < STEP_BYTES ? self->packed.size : STEP_BYTES;
    buffer_reserve(self->cells, STEP_BYTES);
    return tiled_check_buffer(self->reader, self->cells);
}

static bool end_step(unpacking *self, size_t read, size_t written) {
    self->packed = mesh_bytes_after(self->packed, read);
    self->cells->size += written;
    return tiled_spend(self->reader, read + written / BYTES_PER_WORK);
}

static bool run_inflate(unpacking *self, z_stream *stream) {
    int status = Z_OK;
    size_t readable = 0;
    while (status == Z_OK && !has_too_many(self)) {
        if (!begin_step(self, &readable)) {
            return false;
        }
        stream->next_in = (const Bytef *)self->packed.data;
        stream->avail_in = (uInt)readable;
        stream->next_out = (Bytef *)self->cells->bytes + self->cells->size;
        stream->avail_out = STEP_BYTES;
        status = inflate(stream, Z_NO_FLUSH);
        if (!end_step(self, readable - stream->avail_in, STEP_BYTES - stream->avail_out)) {
            return false;
        }
    }
    if (status == Z_MEM_ERROR) {
        return tiled_out_of_memory(self->reader);
    }
    return status == Z_OK || status == Z_STREAM_END || fail_damaged(self->reader, "zlib or gzip");
}

static bool unpack_zlib(unpacking *self) {
    z_stream stream = {0};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        return tiled_out_of_memory(self->reader);
    }
    bool is_unpacked = run_inflate(self, &stream);
    inflateEnd(&stream);
    return is_unpacked;
}

static bool run_zstd(unpacking *self, ZSTD_DCtx *context) {
    size_t status = 1;
    size_t readable = 0;
    while (status != 0 && !has_too_many(self)) {
        if (!begin_step(self, &readable)) {
            return false;
        }
        ZSTD_inBuffer input = {self->packed.data, readable, 0};
        ZSTD_outBuffer output = {self->cells->bytes + self->cells->size, STEP_BYTES, 0};
        status = ZSTD_decompressStream(context, &output, &input);
        if (ZSTD_getErrorCode(status) == ZSTD_error_memory_allocation) {
            return tiled_out_of_memory(self->reader);
        }
        if (ZSTD_isError(status) || input.pos + output.pos == 0) {
            return fail_damaged(self->reader, "zstd");
        }
        if (!end_step(self, input.pos, output.pos)) {
            return false;
        }
    }
    return true;
}

/* zstd's window is not metered, so it may be little larger than the cells, which are. */
static bool unpack_zstd(unpacking *self) {
    ZSTD_DCtx *context = ZSTD_createDCtx();
    if (!context) {
        return tiled_out_of_memory(self->reader);
    }
    int window_log = USUAL_WINDOW_LOG;
    while (self->wanted_bytes >> window_log > 0) {
        window_log++;
    }
    ZSTD_DCtx_setParameter(context, ZSTD_d_windowLogMax, window_log);
    bool is_unpacked = run_zstd(self, context);
    ZSTD_freeDCtx(context);
    return is_unpacked;
}

static bool read_compressed(unpacking *self, bool (*unpack)(unpacking *self)) {
    byte_buffer packed = tiled_buffer(self->reader);
    bool is_read = read_base64(self->reader, self->packed, &packed) &&
                   tiled_spend(self->reader, WORK_PER_UNPACKING);
    self->packed = (mesh_bytes){packed.bytes, packed.size};
    is_read = is_read && unpack(self);
    free(packed.bytes);
    return is_read;
}

static bool read_in_format(unpacking *self, const json_t *format) {
    const char *encoding = tiled_text(format, "encoding");
    const char *compression = tiled_text(format, "compression");
    if (!*encoding || strcmp(encoding, "csv") == 0) {
        return read_csv(self);
    }
    if (strcmp(encoding, "base64") == 0) {
        if (!*compression) {
            return read_base64(self->reader, self->packed, self->cells);
        }
        if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) {
            return read_compressed(self, unpack_zlib);
        }
        if (strcmp(compression, "zstd") == 0) {
            return read_compressed(self, unpack_zstd);
        }
    }
    return tiled_fail(self->reader, PROBLEM_INVALID,
                      "its cells have the encoding `%.32s` and the compression `%.32s`. Choose "
                      "one of Tiled's own tile layer formats in the map's properties.",
                      encoding, compression);
}

static bool count_as_unpacked(tiled_reader *reader, uint64_t count) {
    size_t limit = reader->budget->limits->mesh_bytes;
    if (count > (limit - reader->unpacked_bytes) / TILED_CELL_BYTES) {
        return tiled_fail(reader, PROBLEM_TOO_LARGE,
                          "the chosen layers' cells unpack to more than the limit of %zu bytes. "
                          "Choose fewer layers, split the map, or raise --max-mesh-bytes.",
                          limit);
    }
    reader->unpacked_bytes += count * TILED_CELL_BYTES;
    return true;
}

bool tiled_decode_cells(tiled_reader *reader, tiled_cell_data data, byte_buffer *cells) {
    cells->size = 0;
    if (data.text && !json_is_string(data.text) &&
        (!json_is_array(data.text) || json_array_size(data.text) > 0)) {
        return fail_damaged(reader, "tile numbers");
    }
    mesh_bytes text = tiled_bytes_of(data.text);
    if (strspn(text.data, SEPARATORS) == text.size) {
        return true;
    }
    unpacking self = {reader, text, cells, data.count * TILED_CELL_BYTES};
    if (!count_as_unpacked(reader, data.count) || !read_in_format(&self, data.format)) {
        return false;
    }
    return cells->size == self.wanted_bytes ||
           tiled_fail(reader, PROBLEM_INVALID,
                      "it has %s cells than the %" PRIu64 " that its width and height make. "
                      "Correct those, or save the file again from Tiled.",
                      has_too_many(&self) ? "more" : "fewer", data.count);
}
