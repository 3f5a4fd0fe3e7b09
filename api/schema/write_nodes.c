/* A node's extras are kept as JSON, and converted for a reply in MessagePack. */
#include "api/schema/write_nodes.h"

#include "api/schema/name_slot.h"
#include "api/schema/write_results.h"
#include "api/wire/convert.h"

void write_mesh_bounds(value_writer *out, col_vec min, col_vec max) {
    begin_object(out, "bounds");
    write_vector(out, "min", min, 3);
    write_vector(out, "max", max, 3);
    end_object(out);
}

void write_mesh_node(value_writer *out, const mesh_names *names, const mesh_node *node) {
    col_quat turn = node->pose.rotation;
    const char *extras = mesh_names_text(names, node->extras);
    begin_object(out, NULL);
    write_text(out, "name", mesh_names_text(names, node->name));
    write_vector(out, "position", node->pose.position, 3);
    write_numbers(out, "rotation", (const double[]){turn.x, turn.y, turn.z, turn.w}, 4);
    write_vector(out, "scale", node->scale, 3);
    write_integer(out, "triangles", (int64_t)node->triangle_count);
    if (node->triangle_count > 0) {
        write_mesh_bounds(out, node->min, node->max);
    } else {
        write_null(out, "bounds");
    }
    write_bool(out, "excluded", node->is_excluded);
    if (extras) {
        write_encoded(out, "extras", FORMAT_JSON, extras, strlen(extras), NUMBERS_AS_GIVEN);
    } else {
        write_null(out, "extras");
    }
    end_object(out);
}

void write_piece_names(value_writer *out, const col_piece *piece) {
    shared_names *held = name_slot_acquire(name_slot_of(piece));
    if (!held) {
        return;
    }
    mesh_run run = mesh_names_find(&held->names, (size_t)piece->triangle);
    if (run.node) {
        write_text(out, "node", mesh_names_text(&held->names, run.node));
    }
    if (run.material) {
        write_text(out, "material", mesh_names_text(&held->names, run.material));
    }
    shared_names_release(held);
}
