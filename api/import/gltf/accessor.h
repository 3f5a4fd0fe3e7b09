/* Reads the elements of a glTF accessor where they lie, in any order. */
#ifndef API_IMPORT_GLTF_ACCESSOR_H
#define API_IMPORT_GLTF_ACCESSOR_H

#include "api/import/gltf/model.h"

/* Each value is the number of components. */
typedef enum gltf_shape {
    GLTF_SCALAR = 1,
    GLTF_VEC3 = 3,
    GLTF_VEC4 = 4,
    GLTF_MAT4 = 16
} gltf_shape;

typedef enum gltf_component {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126
} gltf_component;

typedef struct gltf_array {
    const char *data; /* NULL stands for zeros */
    size_t count;
    size_t stride;
    gltf_component component;
} gltf_array;

typedef struct gltf_accessor {
    gltf_array elements;
    gltf_array sparse_indices;
    gltf_array sparse_values;
    gltf_shape shape;
    bool normalized;
} gltf_accessor;

/* In bytes; 0 for a code that glTF does not have. */
size_t gltf_component_size(size_t component);

/* Opens the accessor that `owner`'s member `name` refers to, and checks all its bounds. */
bool gltf_accessor_open(gltf_model *model, const mesh_place *owner, const char *name,
                        gltf_shape shape, gltf_accessor *accessor);
/* The same, for one that must have at least `count` elements. */
bool gltf_accessor_open_for(gltf_model *model, const mesh_place *owner, const char *name,
                            gltf_shape shape, size_t count, gltf_accessor *accessor);

/* Writes one value for each component. `index` must be below the count of elements. */
void gltf_accessor_read(const gltf_accessor *accessor, size_t index, double *values);
col_vec gltf_accessor_vector(const gltf_accessor *accessor, size_t index);

/* Whether a value that was read is a whole number below `count`. */
bool gltf_is_index(double value, size_t count);

#endif
