/* Reads a grey PNG as a heightmap, with libpng. Its samples are heights, so no gamma applies. */
#include "api/import/heightmap.h"

#include <png.h>
#include <stdlib.h>

enum { COLOUR_TYPE_OFFSET = 25, SAMPLES_PER_WORK = 4 };

typedef struct png_source {
    mesh_builder *builder;
    mesh_bytes rest;
    bool lacked_memory;
} png_source;

bool mesh_is_png(mesh_bytes start) {
    return mesh_bytes_start_with(start, "\x89PNG");
}

bool mesh_is_grey_png(mesh_bytes start) {
    return mesh_is_png(start) && start.size > COLOUR_TYPE_OFFSET &&
           (start.data[COLOUR_TYPE_OFFSET] & PNG_COLOR_MASK_COLOR) == 0;
}

/* libpng's own calls to malloc would not be metered. */
static void *allocate(png_structp png, png_alloc_size_t size) {
    png_source *source = png_get_mem_ptr(png);
    void *memory = size <= source->builder->options->max_memory ? malloc(size) : NULL;
    source->lacked_memory |= memory == NULL;
    return memory;
}

static void release(png_structp png, void *memory) {
    (void)png;
    free(memory);
}

static void on_error(png_structp png, const char *cause) {
    png_source *source = png_get_error_ptr(png);
    if (source->lacked_memory) {
        mesh_fail_out_of_memory(source->builder);
    } else {
        mesh_fail(source->builder, MESH_FILE_INVALID,
                  "The PNG is damaged (%.100s). Export it again, and send it with curl's "
                  "--data-binary @FILE.",
                  cause);
    }
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *cause) {
    (void)png;
    (void)cause;
}

/* Work is spent here too, as libpng unpacks whatever follows the last row. */
static void read_bytes(png_structp png, png_bytep output, size_t size) {
    png_source *source = png_get_io_ptr(png);
    if (size > source->rest.size) {
        png_error(png, "it is cut short");
    }
    if (!mesh_spend(source->builder, size)) {
        png_longjmp(png, 1);
    }
    memcpy(output, source->rest.data, size);
    source->rest = mesh_bytes_after(source->rest, size);
}

/* Returns the number of passes. Each sample becomes a uint16_t, with white at 65535. */
static int ask_for_samples(png_structp png, png_infop info) {
    png_set_expand_16(png);
    png_set_strip_alpha(png);
    if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
        png_set_swap(png);
    }
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    return passes;
}

static bool read_image(mesh_builder *builder, png_structp png, png_infop info) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    if ((png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR) != 0) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "This PNG is in colour, and a heightmap must be grey. Save it as 16-bit "
                         "greyscale. If it is a texture, send the model instead.");
    }
    size_t columns = png_get_image_width(png, info);
    size_t rows = png_get_image_height(png, info);
    if (!mesh_start_samples(builder, columns, rows)) {
        return false;
    }
    uint16_t *samples = builder->file->heightmap.samples;
    for (int pass = ask_for_samples(png, info); pass > 0; pass--) {
        for (size_t row = 0; row < rows; row++) {
            png_read_row(png, (png_bytep)(samples + row * columns), NULL);
            if (!mesh_spend(builder, 1 + columns / SAMPLES_PER_WORK)) {
                return false;
            }
        }
    }
    return true;
}

static bool read_or_jump(mesh_builder *builder, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    return read_image(builder, png, info);
}

bool mesh_read_png(mesh_builder *builder, mesh_bytes bytes) {
    png_source source = {.builder = builder, .rest = bytes};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &source, on_error, on_warning,
                                               &source, allocate, release);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &source, read_bytes);
    bool read = info != NULL ? read_or_jump(builder, png, info) : mesh_fail_out_of_memory(builder);
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}
