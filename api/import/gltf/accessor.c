/* Accessors: strided, quantized and sparse arrays. Nothing is copied or expanded. */
#include "api/import/gltf/accessor.h"

#include <math.h>

enum { WORK_PER_ACCESSOR = 30 };

size_t gltf_component_size(size_t component) {
    switch (component) {
    case GLTF_BYTE:
    case GLTF_UNSIGNED_BYTE:
        return 1;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT:
        return 2;
    case GLTF_UNSIGNED_INT:
    case GLTF_FLOAT:
        return 4;
    default:
        return 0;
    }
}

static double load_component(const char *at, gltf_component component, bool normalized) {
    switch (component) {
    case GLTF_BYTE:
        return normalized ? fmax((int8_t)*at / 127.0, -1) : (int8_t)*at;
    case GLTF_UNSIGNED_BYTE:
        return (uint8_t)*at / (normalized ? 255.0 : 1.0);
    case GLTF_SHORT: {
        double value = (int16_t)mesh_load_u16(at);
        return normalized ? fmax(value / 32767.0, -1) : value;
    }
    case GLTF_UNSIGNED_SHORT:
        return mesh_load_u16(at) / (normalized ? 65535.0 : 1.0);
    case GLTF_UNSIGNED_INT:
        return mesh_load_u32(at);
    default:
        return mesh_load_float(at);
    }
}

static const char *shape_name(gltf_shape shape) {
    switch (shape) {
    case GLTF_SCALAR:
        return "SCALAR";
    case GLTF_VEC3:
        return "VEC3";
    case GLTF_VEC4:
        return "VEC4";
    default:
        return "MAT4";
    }
}

static bool check_shape(gltf_model *model, const mesh_place *accessor, gltf_shape shape) {
    mesh_place type = mesh_place_member(accessor, "type");
    const char *name = json_string_value(type.value);
    return (name != NULL && strcmp(name, shape_name(shape)) == 0) ||
           mesh_place_fail(model->builder, &type, "This accessor's type must be %s." GLTF_DAMAGED,
                           shape_name(shape));
}

static bool read_component(gltf_model *model, const mesh_place *owner, gltf_array *array) {
    mesh_place member = mesh_place_member(owner, "componentType");
    size_t code = 0;
    if (!mesh_place_whole(model->builder, &member, &code)) {
        return false;
    }
    array->component = (gltf_component)code;
    return gltf_component_size(code) > 0 ||
           mesh_place_fail(model->builder, &member, "%zu is no component type." GLTF_DAMAGED, code);
}

/* Finds the data of an array whose count and component are known. */
static bool locate(gltf_model *model, const mesh_place *owner, gltf_shape shape,
                   gltf_array *array) {
    mesh_bytes bytes = {0};
    if (!gltf_view_bytes(model, owner, &bytes, &array->stride)) {
        return false;
    }
    size_t element_size = gltf_component_size(array->component) * (size_t)shape;
    if (array->stride == 0) {
        array->stride = element_size;
    }
    array->data = bytes.data;
    bool fits = array->count == 0 ||
                (uint64_t)(array->count - 1) * array->stride + element_size <= bytes.size;
    return (fits && array->stride >= element_size) ||
           mesh_place_fail(model->builder, owner,
                           "An accessor's elements do not fit its buffer view." GLTF_DAMAGED);
}

static double sparse_index(const gltf_accessor *accessor, size_t position) {
    const gltf_array *indices = &accessor->sparse_indices;
    return load_component(indices->data + position * indices->stride, indices->component, false);
}

static bool check_sparse_order(gltf_model *model, const mesh_place *indices,
                               const gltf_accessor *accessor) {
    double previous = -1;
    for (size_t i = 0; i < accessor->sparse_indices.count; i++) {
        double index = sparse_index(accessor, i);
        if (index <= previous || !gltf_is_index(index, accessor->elements.count)) {
            return mesh_place_fail(model->builder, indices,
                                   "Sparse indices must rise, and stay in range." GLTF_DAMAGED);
        }
        previous = index;
    }
    return mesh_spend(model->builder, accessor->sparse_indices.count / 2);
}

static bool open_sparse(gltf_model *model, const mesh_place *sparse, gltf_accessor *accessor) {
    mesh_place indices = mesh_place_member(sparse, "indices");
    mesh_place values = mesh_place_member(sparse, "values");
    size_t count = 0;
    if (!gltf_whole(model, sparse, "count", &count)) {
        return false;
    }
    accessor->sparse_indices.count = count;
    accessor->sparse_values =
        (gltf_array){.count = count, .component = accessor->elements.component};
    return read_component(model, &indices, &accessor->sparse_indices) &&
           locate(model, &indices, GLTF_SCALAR, &accessor->sparse_indices) &&
           locate(model, &values, accessor->shape, &accessor->sparse_values) &&
           check_sparse_order(model, &indices, accessor);
}

bool gltf_accessor_open(gltf_model *model, const mesh_place *owner, const char *name,
                        gltf_shape shape, gltf_accessor *accessor) {
    mesh_place place = {0};
    *accessor = (gltf_accessor){.shape = shape};
    if (!mesh_spend(model->builder, WORK_PER_ACCESSOR) ||
        !gltf_follow_member(model, owner, name, &model->accessors, &place) ||
        !check_shape(model, &place, shape) || !read_component(model, &place, &accessor->elements) ||
        !gltf_whole(model, &place, "count", &accessor->elements.count)) {
        return false;
    }
    accessor->normalized = json_is_true(json_object_get(place.value, "normalized"));
    bool has_view = mesh_place_member(&place, "bufferView").value != NULL;
    mesh_place sparse = mesh_place_member(&place, "sparse");
    return (!has_view || locate(model, &place, shape, &accessor->elements)) &&
           (sparse.value == NULL || open_sparse(model, &sparse, accessor));
}

bool gltf_accessor_open_for(gltf_model *model, const mesh_place *owner, const char *name,
                            gltf_shape shape, size_t count, gltf_accessor *accessor) {
    if (!gltf_accessor_open(model, owner, name, shape, accessor)) {
        return false;
    }
    mesh_place reference = mesh_place_member(owner, name);
    return accessor->elements.count >= count ||
           mesh_place_fail(model->builder, &reference,
                           "This accessor has %zu elements where %zu are needed." GLTF_DAMAGED,
                           accessor->elements.count, count);
}

/* NULL if the element is all zeros. */
static const char *find_element(const gltf_accessor *accessor, size_t index) {
    size_t low = 0;
    size_t high = accessor->sparse_indices.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        size_t found = (size_t)sparse_index(accessor, middle);
        if (found == index) {
            return accessor->sparse_values.data + middle * accessor->sparse_values.stride;
        }
        if (found < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const gltf_array *elements = &accessor->elements;
    return elements->data == NULL ? NULL : elements->data + index * elements->stride;
}

void gltf_accessor_read(const gltf_accessor *accessor, size_t index, double *values) {
    const char *element = find_element(accessor, index);
    gltf_component component = accessor->elements.component;
    size_t size = gltf_component_size(component);
    for (size_t i = 0; i < (size_t)accessor->shape; i++) {
        values[i] = element == NULL
                        ? 0
                        : load_component(element + i * size, component, accessor->normalized);
    }
}

col_vec gltf_accessor_vector(const gltf_accessor *accessor, size_t index) {
    double values[GLTF_MAT4] = {0};
    gltf_accessor_read(accessor, index, values);
    return (col_vec){values[0], values[1], values[2]};
}

bool gltf_is_index(double value, size_t count) {
    return value >= 0 && value < (double)count && value == (double)(size_t)value;
}
