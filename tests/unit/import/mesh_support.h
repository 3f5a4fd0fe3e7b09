/* What the tests of the mesh readers share: ways to make a file, read it and check the result. */
#ifndef TESTS_UNIT_IMPORT_MESH_SUPPORT_H
#define TESTS_UNIT_IMPORT_MESH_SUPPORT_H

#include "api/import/mesh_file.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* A file in the making. Start one zeroed. */
typedef struct sample {
    char data[8192];
    size_t size;
} sample;

sample sample_file(const char *path);
void sample_bytes(sample *file, const void *bytes, size_t size);
void sample_text(sample *file, const char *text);
/* With each ' turned into ", so that JSON is easy to write in C. */
void sample_json(sample *file, const char *text);
void sample_u32(sample *file, uint32_t value);
void sample_floats(sample *file, const float *values, size_t count);
/* `encoding` is a name that iconv knows. There is a mark only if `utf8` starts with one. */
sample sample_encoded(const char *utf8, const char *encoding);
/* Two triangles over the corners (0, 0, 0) and (2, 0, 1). */
sample sample_binary_stl(const char *title, uint32_t declared_count);
sample sample_glb(const char *json, const sample *binary);

mesh_file_options default_mesh_options(void);
/* Reads from a copy of the exact size, so that a sanitizer sees any overrun. */
mesh_file_status read_mesh(const void *bytes, size_t size, mesh_file_options options,
                           mesh_file *mesh);
mesh_file read_good_sample(const sample *file);
mesh_file read_good_text(const char *text);

col_vec triangle_corner(const mesh_file *mesh, size_t triangle, size_t corner);
/* `expected` lists each triangle as "x y z, x y z, x y z", with "; " between. Frees the mesh. */
void expect_triangles(mesh_file mesh, const char *expected);
size_t skipped_count(const mesh_file *mesh, const char *what);

typedef struct refusal {
    mesh_file_status status;
    const char *detail; /* a part of it */
    const char *pointer;
} refusal;

void expect_refusal(const sample *file, mesh_file_options options, refusal expected);
void expect_invalid_sample(const sample *file, const char *detail);
void expect_invalid_text(const char *text, const char *detail);

#endif
