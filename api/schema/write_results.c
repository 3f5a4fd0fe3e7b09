/* The reply of each kind of query. */
#include "api/schema/write_results.h"

#include "api/schema/write_nodes.h"

#include <math.h>

static void write_vector_if(result_writer to, bool exists, const char *key, col_vec vector) {
    if (exists) {
        write_vector(to.out, key, vector, to.dimensions);
    } else {
        write_null(to.out, key);
    }
}

static void write_piece(result_writer to, const col_piece *piece) {
    value_writer *out = to.out;
    if (piece->body) {
        write_text(out, "body", piece->body);
    }
    if (piece->part && *piece->part) {
        write_text(out, "part", piece->part);
    }
    size_t column = 0;
    size_t row = 0;
    if (col_piece_cell(piece, &column, &row)) {
        begin_array(out, "cell");
        write_integer(out, NULL, (int64_t)column);
        write_integer(out, NULL, (int64_t)row);
        end_array(out);
    } else if (piece->triangle >= 0) {
        write_integer(out, to.dimensions == 2 ? "segment" : "triangle", piece->triangle);
        write_piece_names(out, piece);
    }
}

__attribute__((flatten)) void write_contact(result_writer to, const col_contact_result *contact) {
    value_writer *out = to.out;
    write_bool(out, "overlap", contact->overlap);
    write_bool(out, "touching", contact->touching);
    bool is_measured = !contact->endless && contact->distance < INFINITY;
    if (is_measured) {
        write_number(out, "distance", contact->distance);
    } else {
        write_null(out, "distance");
    }
    write_vector_if(to, is_measured, "normal", contact->normal);
    write_vector_if(to, is_measured, "point_a", contact->point_a);
    write_vector_if(to, is_measured, "point_b", contact->point_b);
    write_piece(to, &contact->piece);
}

__attribute__((flatten)) void write_sweep_hit(result_writer to, const col_sweep_hit *hit) {
    value_writer *out = to.out;
    write_bool(out, "hit", hit->hit);
    if (!hit->hit) {
        return;
    }
    write_number(out, "fraction", hit->fraction);
    write_vector_if(to, !hit->endless, "point", hit->point);
    write_vector_if(to, !hit->endless, "normal", hit->normal);
    write_bool(out, "started_overlapping", hit->started_overlapping);
    write_piece(to, &hit->piece);
}

__attribute__((flatten)) void write_ray_hit(result_writer to, const col_ray_hit *hit) {
    value_writer *out = to.out;
    write_bool(out, "hit", hit->hit);
    if (!hit->hit) {
        return;
    }
    write_number(out, "distance", hit->distance);
    write_vector(out, "point", hit->point, to.dimensions);
    write_vector(out, "normal", hit->normal, to.dimensions);
    write_bool(out, "inside", hit->inside);
    if (to.dimensions == 3 && hit->piece.triangle >= 0) {
        write_bool(out, "back", hit->back);
    }
    write_piece(to, &hit->piece);
}

void write_ray_hits(result_writer to, const char *key, const col_ray_hits *hits) {
    value_writer *out = to.out;
    begin_array(out, key);
    for (size_t i = 0; i < hits->count; i++) {
        begin_object(out, NULL);
        write_ray_hit(to, &hits->items[i]);
        write_number(out, "exit_distance", hits->items[i].exit_distance);
        end_object(out);
    }
    end_array(out);
}

void write_region(result_writer to, const col_region *region) {
    static const char *const kinds[] = {
        [COL_REGION_EMPTY] = "empty",         [COL_REGION_POINT] = "point",
        [COL_REGION_SEGMENT] = "segment",     [COL_REGION_POLYGON] = "polygon",
        [COL_REGION_CURVED] = "curved",       [COL_REGION_LINE] = "line",
        [COL_REGION_UNBOUNDED] = "unbounded",
    };
    value_writer *out = to.out;
    bool hit = region->kind != COL_REGION_EMPTY;
    write_bool(out, "hit", hit);
    write_text(out, "kind", kinds[region->kind]);
    begin_array(out, "points");
    for (size_t i = 0; i < region->points.count; i++) {
        write_vector(out, NULL, region->points.items[i], to.dimensions);
    }
    end_array(out);
    write_number(out, "area", region->area);
    write_vector_if(to, hit, "point", region->point);
}

void write_intersection(result_writer to, const col_intersection *intersection) {
    value_writer *out = to.out;
    write_bool(out, "hit", intersection->hit);
    if (!intersection->hit) {
        return;
    }
    write_number(out, "time", intersection->time);
    write_vector(out, "point", intersection->point, to.dimensions);
    write_vector(out, "normal_a", intersection->normal_a, to.dimensions);
    write_vector(out, "normal_b", intersection->normal_b, to.dimensions);
    write_piece(to, &intersection->piece);
}

void write_touch_members(result_writer to, const col_touch *touch) {
    value_writer *out = to.out;
    write_piece(to, &touch->piece);
    write_vector(out, "point", touch->point, to.dimensions);
    write_vector(out, "normal", touch->normal, to.dimensions);
}

static void write_touch(result_writer to, const char *key, const col_touch *touch) {
    begin_object(to.out, key);
    write_touch_members(to, touch);
    end_object(to.out);
}

void write_touches(result_writer to, const col_touch *ground, const col_touches *contacts) {
    if (ground) {
        write_touch(to, "ground", ground);
    } else {
        write_null(to.out, "ground");
    }
    begin_array(to.out, "contacts");
    for (size_t i = 0; i < contacts->count; i++) {
        write_touch(to, NULL, &contacts->items[i]);
    }
    end_array(to.out);
}
