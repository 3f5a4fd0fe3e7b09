/* A mesh's size, its bounds, and what was left out of its file. */
#include "api/hosting/summaries.h"

#include "api/schema/write_results.h"

static void write_skipped(json_writer *out, const stored_mesh *mesh) {
    begin_array(out, "skipped");
    for (size_t i = 0; i < mesh->skipped_count; i++) {
        begin_object(out, NULL);
        write_text(out, "what", mesh->skipped[i].what);
        write_text(out, "why", mesh->skipped[i].why);
        write_integer(out, "count", (int64_t)mesh->skipped[i].count);
        end_object(out);
    }
    end_array(out);
}

void write_mesh_summary(json_writer *out, const stored_mesh *mesh) {
    col_mesh_info info = col_mesh_describe(mesh->shape.as.mesh);
    begin_object(out, NULL);
    write_text(out, "name", mesh->entry.name.text);
    write_integer(out, "triangles", (int64_t)info.triangle_count);
    begin_object(out, "bounds");
    write_vector(out, "min", info.min, 3);
    write_vector(out, "max", info.max, 3);
    end_object(out);
    write_skipped(out, mesh);
    end_object(out);
}
