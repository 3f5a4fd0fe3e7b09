/* The reply of each kind of query. */
#include "api/schema/write_results.h"

void write_vector(json_writer *out, const char *key, col_vec vector, int dimensions) {
    begin_array(out, key);
    write_number(out, NULL, vector.x);
    write_number(out, NULL, vector.y);
    if (dimensions == 3) {
        write_number(out, NULL, vector.z);
    }
    end_array(out);
}

static void write_vector_if(api_call *call, bool exists, const char *key, col_vec vector) {
    if (exists) {
        write_vector(&call->out, key, vector, call->dimensions);
    } else {
        write_null(&call->out, key);
    }
}

static void write_piece(json_writer *out, const col_piece *piece) {
    if (piece->body) {
        write_text(out, "body", piece->body);
    }
    if (piece->part) {
        write_text(out, "part", piece->part);
    }
    if (piece->triangle >= 0) {
        write_integer(out, "triangle", piece->triangle);
    }
}

void write_contact(api_call *call, const col_contact_result *contact) {
    json_writer *out = &call->out;
    write_bool(out, "overlap", contact->overlap);
    write_bool(out, "touching", contact->touching);
    if (contact->endless) {
        write_null(out, "distance");
    } else {
        write_number(out, "distance", contact->distance);
    }
    write_vector_if(call, !contact->endless, "normal", contact->normal);
    write_vector_if(call, !contact->endless, "point_a", contact->point_a);
    write_vector_if(call, !contact->endless, "point_b", contact->point_b);
    write_piece(out, &contact->piece);
}

void write_sweep_hit(api_call *call, const col_sweep_hit *hit) {
    json_writer *out = &call->out;
    write_bool(out, "hit", hit->hit);
    if (!hit->hit) {
        return;
    }
    write_number(out, "fraction", hit->fraction);
    write_vector_if(call, !hit->endless, "point", hit->point);
    write_vector_if(call, !hit->endless, "normal", hit->normal);
    write_bool(out, "started_overlapping", hit->started_overlapping);
    write_piece(out, &hit->piece);
}

void write_ray_hit(api_call *call, const col_ray_hit *hit) {
    json_writer *out = &call->out;
    write_bool(out, "hit", hit->hit);
    if (!hit->hit) {
        return;
    }
    write_number(out, "distance", hit->distance);
    write_vector(out, "point", hit->point, call->dimensions);
    write_vector(out, "normal", hit->normal, call->dimensions);
    write_bool(out, "inside", hit->inside);
    write_piece(out, &hit->piece);
}

void write_ray_hits(api_call *call, const char *key, const col_ray_hits *hits) {
    json_writer *out = &call->out;
    begin_array(out, key);
    for (size_t i = 0; i < hits->count; i++) {
        begin_object(out, NULL);
        write_ray_hit(call, &hits->items[i]);
        write_number(out, "exit_distance", hits->items[i].exit_distance);
        end_object(out);
    }
    end_array(out);
}

void write_region(api_call *call, const col_region *region) {
    static const char *const kinds[] = {
        [COL_REGION_EMPTY] = "empty",         [COL_REGION_POINT] = "point",
        [COL_REGION_SEGMENT] = "segment",     [COL_REGION_POLYGON] = "polygon",
        [COL_REGION_CURVED] = "curved",       [COL_REGION_LINE] = "line",
        [COL_REGION_UNBOUNDED] = "unbounded",
    };
    json_writer *out = &call->out;
    bool hit = region->kind != COL_REGION_EMPTY;
    write_bool(out, "hit", hit);
    write_text(out, "kind", kinds[region->kind]);
    begin_array(out, "points");
    for (size_t i = 0; i < region->points.count; i++) {
        write_vector(out, NULL, region->points.items[i], call->dimensions);
    }
    end_array(out);
    write_number(out, "area", region->area);
    write_vector_if(call, hit, "point", region->point);
}

void write_intersection(api_call *call, const col_intersection *intersection) {
    json_writer *out = &call->out;
    write_bool(out, "hit", intersection->hit);
    if (!intersection->hit) {
        return;
    }
    write_number(out, "time", intersection->time);
    write_vector(out, "point", intersection->point, call->dimensions);
    write_vector(out, "normal_a", intersection->normal_a, call->dimensions);
    write_vector(out, "normal_b", intersection->normal_b, call->dimensions);
    write_piece(out, &intersection->piece);
}

static void write_touch(api_call *call, const char *key, const col_touch *touch) {
    json_writer *out = &call->out;
    begin_object(out, key);
    write_piece(out, &touch->piece);
    write_vector(out, "point", touch->point, call->dimensions);
    write_vector(out, "normal", touch->normal, call->dimensions);
    end_object(out);
}

void write_touches(api_call *call, const col_touch *ground, const col_touches *contacts) {
    if (ground) {
        write_touch(call, "ground", ground);
    } else {
        write_null(&call->out, "ground");
    }
    begin_array(&call->out, "contacts");
    for (size_t i = 0; i < contacts->count; i++) {
        write_touch(call, NULL, &contacts->items[i]);
    }
    end_array(&call->out);
}
