/*
 * Cells that are filled whole go into grids. The shapes of any other tile are worked out once for
 * each way that it is flipped, as a *stamp*, and are then only put in place.
 */
#include "api/import/tiled/tile_layer.h"

#include "api/import/tiled/bodies.h"
#include "api/import/tiled/cells.h"
#include "api/import/tiled/grids.h"
#include "api/import/tiled/values.h"

#include <stdlib.h>

/* With more parts than this, each shape is written once, and then in `copies`. */
enum { MOST_PLAIN_PARTS = 4096, WORK_PER_CELL = 2, WORK_PER_COPY = 10 };

typedef struct stamp {
    bool fills_cell;
    tiled_figure *figures; /* besides that */
    size_t figure_count;
    byte_buffer cells; /* at which those stand */
} stamp;

typedef struct layer_reader {
    tiled_reader *reader;
    json_t *stamp_numbers; /* by the bytes of a gid */
    byte_buffer stamps;
    byte_buffer gids;         /* of one chunk */
    byte_buffer filled_cells; /* tiled_cell */
    size_t listed_count;
    size_t part_count; /* from stamps */
} layer_reader;

static size_t stamp_count(const layer_reader *self) {
    return self->stamps.size / sizeof(stamp);
}

static stamp *stamp_at(const layer_reader *self, size_t number) {
    return (stamp *)self->stamps.bytes + number;
}

static bool has_point(const tiled_figure *figure, double x, double y) {
    for (size_t i = 0; i < figure->point_count; i++) {
        if (figure->points[i].x == x && figure->points[i].y == y) {
            return true;
        }
    }
    return false;
}

static bool is_whole_cell(const tiled_figure *figure, col_vec size) {
    if (figure->kind == FIGURE_POLYGON) {
        return figure->point_count == 4 && has_point(figure, 0, 0) &&
               has_point(figure, size.x, 0) && has_point(figure, 0, size.y) &&
               has_point(figure, size.x, size.y);
    }
    return figure->kind == FIGURE_RECTANGLE && figure->angle == 0 &&
           2 * figure->position.x == size.x && 2 * figure->half_extents.x == size.x &&
           2 * figure->position.y == size.y && 2 * figure->half_extents.y == size.y;
}

static bool add_stamp(layer_reader *self, uint32_t gid) {
    tiled_reader *reader = self->reader;
    tiled_tile tile;
    tiled_figures figures = {0};
    if (!tiled_find_tile(reader, reader->map, gid, true, &tile) ||
        !tiled_add_cell_figures(reader, &tile, &figures)) {
        return false;
    }
    stamp made = {figures.count == 0, figures.first, 0, tiled_buffer(reader)};
    for (tiled_figure **link = &made.figures; *link;) {
        if (is_whole_cell(*link, reader->cell_size)) {
            made.fills_cell = true;
            *link = (*link)->next;
        } else {
            made.figure_count++;
            link = &(*link)->next;
        }
    }
    buffer_append(&self->stamps, (const char *)&made, sizeof made);
    return tiled_check_buffer(reader, &self->stamps);
}

/* NULL on failure. */
static stamp *find_stamp(layer_reader *self, uint32_t gid) {
    const char *key = (const char *)&gid;
    const json_t *known = json_object_getn(self->stamp_numbers, key, sizeof gid);
    if (known) {
        return stamp_at(self, (size_t)json_integer_value(known));
    }
    size_t number = stamp_count(self);
    json_object_setn_new_nocheck(self->stamp_numbers, key, sizeof gid,
                                 json_integer((json_int_t)number));
    return add_stamp(self, gid) ? stamp_at(self, number) : NULL;
}

static bool add_cell(layer_reader *self, uint32_t gid, tiled_cell cell) {
    stamp *found = find_stamp(self, gid);
    if (!found) {
        return false;
    }
    if (found->fills_cell) {
        buffer_append(&self->filled_cells, (const char *)&cell, sizeof cell);
    }
    if (found->figures) {
        buffer_append(&found->cells, (const char *)&cell, sizeof cell);
        self->part_count += found->figure_count;
    }
    size_t limit = self->reader->budget->limits->mesh_triangles;
    if (self->part_count > limit || self->filled_cells.size / sizeof cell > limit) {
        return tiled_fail(self->reader, PROBLEM_TOO_COMPLEX,
                          "its tiles have more than the limit of %zu cells or shapes. Split it "
                          "into several layers, or raise --max-mesh-triangles.",
                          limit);
    }
    return tiled_check_buffer(self->reader, &found->cells) &&
           tiled_spend(self->reader, WORK_PER_CELL);
}

/* `area` is a chunk, or a layer that has none. Without a size, it has the map's. */
static bool read_area(layer_reader *self, const json_t *area, tiled_cell_data data) {
    tiled_reader *reader = self->reader;
    tiled_cell first = {tiled_integer(reader, area, "x"), tiled_integer(reader, area, "y")};
    const json_t *sized = json_object_get(area, "width") ? area : reader->map->root;
    int32_t columns = tiled_integer(reader, sized, "width");
    int32_t rows = tiled_integer(reader, sized, "height");
    data.count = columns > 0 && rows > 0 ? (uint64_t)columns * (uint64_t)rows : 0;
    if (!tiled_is_sound(reader) || !tiled_decode_cells(reader, data, &self->gids)) {
        return false;
    }
    size_t count = self->gids.size / TILED_CELL_BYTES;
    for (size_t i = 0; i < count; i++) {
        uint32_t gid = mesh_load_u32(self->gids.bytes + i * TILED_CELL_BYTES);
        if ((gid & TILED_TILE_BITS) == 0) {
            continue;
        }
        tiled_cell cell = {first.column + (int32_t)(i % (size_t)columns),
                           first.row + (int32_t)(i / (size_t)columns)};
        if (!add_cell(self, gid, cell)) {
            return false;
        }
    }
    self->listed_count += count;
    return tiled_check_buffer(reader, &self->filled_cells) && tiled_spend(reader, WORK_PER_COPY);
}

/* XML has the format and the chunks in an element `data`, where JSON has them in the layer. */
static bool read_cells(layer_reader *self, const json_t *layer) {
    bool is_xml = json_object_get(layer, TILED_TAG) != NULL;
    const json_t *format = is_xml ? json_object_get(layer, "data") : layer;
    const char *key = is_xml ? TILED_TEXT : "data";
    const json_t *chunks = tiled_list(self->reader, format, "chunks");
    if (json_array_size(chunks) == 0) {
        return read_area(self, layer, (tiled_cell_data){format, json_object_get(format, key), 0});
    }
    for (size_t i = 0; i < json_array_size(chunks); i++) {
        const json_t *chunk = json_array_get(chunks, i);
        if (!read_area(self, chunk, (tiled_cell_data){format, json_object_get(chunk, key), 0})) {
            return false;
        }
    }
    return true;
}

static size_t use_count(const stamp *used) {
    return used->cells.size / sizeof(tiled_cell);
}

static col_vec position_of_use(const tiled_reader *reader, const stamp *used,
                               const tiled_figure *figure, size_t use) {
    tiled_cell cell = ((const tiled_cell *)used->cells.bytes)[use];
    return (col_vec){cell.column * reader->cell_size.x + figure->position.x,
                     cell.row * reader->cell_size.y + figure->position.y, 0};
}

static void write_parts(tiled_reader *reader, const stamp *used, size_t uses) {
    for (const tiled_figure *figure = used->figures; figure; figure = figure->next) {
        size_t work = WORK_PER_COPY * (1 + figure->point_count);
        for (size_t use = 0; use < uses && tiled_spend(reader, work); use++) {
            tiled_write_figure(reader->output.bodies, NULL, figure,
                               position_of_use(reader, used, figure, use));
        }
    }
}

static void write_copies(tiled_reader *reader, const stamp *used) {
    value_writer *out = reader->output.bodies;
    for (const tiled_figure *figure = used->figures; figure; figure = figure->next) {
        begin_array(out, NULL);
        for (size_t use = 1; use < use_count(used) && tiled_spend(reader, WORK_PER_COPY); use++) {
            col_vec position = position_of_use(reader, used, figure, use);
            write_number(out, NULL, position.x);
            write_number(out, NULL, position.y);
        }
        end_array(out);
    }
}

static void write_compound(const layer_reader *self, const tiled_grid *grids) {
    tiled_reader *reader = self->reader;
    value_writer *out = reader->output.bodies;
    bool has_copies = self->part_count > MOST_PLAIN_PARTS ||
                      self->part_count > reader->budget->limits->batch_items / 2;
    tiled_begin_compound(out);
    for (size_t i = 0; i < stamp_count(self); i++) {
        write_parts(reader, stamp_at(self, i), has_copies ? 1 : use_count(stamp_at(self, i)));
    }
    for (const tiled_grid *grid = grids; grid && tiled_is_sound(reader); grid = grid->next) {
        tiled_write_grid(reader, NULL, grid);
    }
    end_array(out);
    if (has_copies) {
        begin_array(out, "copies");
        for (size_t i = 0; i < stamp_count(self); i++) {
            write_copies(reader, stamp_at(self, i));
        }
        end_array(out);
    }
    end_object(out);
}

static bool write_body(const layer_reader *self, const tiled_layer *layer, int64_t number) {
    tiled_reader *reader = self->reader;
    tiled_grid *grids = NULL;
    if (!tiled_plan_grids(reader, (tiled_cell *)self->filled_cells.bytes,
                          self->filled_cells.size / sizeof(tiled_cell), self->listed_count,
                          &grids)) {
        return false;
    }
    if (!grids && self->part_count == 0) {
        return true;
    }
    tiled_begin_body(reader, layer, "tiles", number, layer->offset);
    if (grids && !grids->next && self->part_count == 0) {
        tiled_write_grid(reader, "shape", grids);
    } else {
        write_compound(self, grids);
    }
    return tiled_end_body(reader);
}

bool tiled_add_tile_layer(tiled_reader *reader, const tiled_layer *layer, int64_t number) {
    layer_reader self = {.reader = reader,
                         .stamp_numbers = json_object(),
                         .stamps = tiled_buffer(reader),
                         .gids = tiled_buffer(reader),
                         .filled_cells = tiled_buffer(reader)};
    bool is_added = read_cells(&self, layer->source) && write_body(&self, layer, number);
    for (size_t i = 0; i < stamp_count(&self); i++) {
        free(stamp_at(&self, i)->cells.bytes);
    }
    free(self.stamps.bytes);
    free(self.gids.bytes);
    free(self.filled_cells.bytes);
    return is_added;
}
