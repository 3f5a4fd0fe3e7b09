/* Makes labels, and finds the one of a piece. */
#include "core/shape/part_label.h"

#include <stdlib.h>
#include <string.h>

size_t part_label_bytes(const char *name) {
    return sizeof(part_label) + strlen(name) + 1;
}

part_label *part_label_create(const char *name, void *mesh_data) {
    part_label *label = malloc(part_label_bytes(name));
    if (label) {
        label->mesh_data = mesh_data;
        memcpy(label->name, name, strlen(name) + 1);
    }
    return label;
}

void *col_piece_mesh_data(const col_piece *piece) {
    if (!piece->part) {
        return NULL;
    }
    const part_label *label = (const void *)(piece->part - offsetof(part_label, name));
    return label->mesh_data;
}
