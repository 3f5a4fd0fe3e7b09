/* Poses come as an array for each part, as one flat array, or as MessagePack's `bin` of floats. */
#include "api/schema/hitbox_poses.h"

#include "api/schema/scalar.h"
#include "api/wire/arena.h"

#include <math.h>

enum { FIRST_OF_QUATERNION = 3, NUMBERS_PER_UNIT_OF_WORK = 4 };

typedef struct pose_list {
    size_t count; /* of parts */
    size_t width; /* numbers to a part */
    double *numbers;
} pose_list;

static const char *form_of(field value) {
    return value.reader->dimensions == 2 ? "[x, y, angle]" : "[x, y, z, qx, qy, qz, qw]";
}

/* The usual `bin`, whose numbers need no error. */
static bool take_plain_floats(const value_node *node, const pose_list *list) {
    size_t total = list->count * list->width;
    if (!node_is(node, NODE_BYTES) || node->size != total * sizeof(float)) {
        return false;
    }
    bool is_plain = true;
    for (size_t i = 0; i < total; i++) {
        list->numbers[i] = node_float_at(node, i);
        is_plain &= fabs(list->numbers[i]) <= COL_MAX_COORDINATE;
    }
    return is_plain;
}

/* One pose, from the items of `array` that begin at `first`. */
static bool read_pose(field array, size_t first, size_t width, double *numbers) {
    for (size_t i = 0; i < width; i++) {
        field item = item_at(&array, first + i);
        if (!(i < FIRST_OF_QUATERNION ? read_coordinate : read_number)(item, &numbers[i])) {
            return false;
        }
    }
    return true;
}

static bool read_flat(field value, const pose_list *list) {
    size_t total = list->count * list->width;
    if (node_length(value.node) != total) {
        return refuse(
            value,
            "has %zu numbers, and needs %zu. Give %s for each of the %zu parts of `hitboxes`.",
            node_length(value.node), total, form_of(value), list->count);
    }
    for (size_t first = 0; first < total; first += list->width) {
        if (!read_pose(value, first, list->width, &list->numbers[first])) {
            return false;
        }
    }
    return true;
}

static bool read_nested(field value, const pose_list *list) {
    if (node_length(value.node) != list->count) {
        return refuse(
            value, "has %zu poses, and needs %zu. Give one for each part of `hitboxes`, in order.",
            node_length(value.node), list->count);
    }
    for (size_t i = 0; i < list->count; i++) {
        field pose = item_at(&value, i);
        if (node_length(pose.node) != list->width) {
            return refuse(pose, "is no pose. Give %s.", form_of(value));
        }
        if (!read_pose(pose, 0, list->width, &list->numbers[i * list->width])) {
            return false;
        }
    }
    return true;
}

static bool read_numbers(field value, const pose_list *list) {
    if (take_plain_floats(value.node, list)) {
        return true;
    }
    if (!unpack_floats(&value)) {
        return false;
    }
    if (!node_is(value.node, NODE_ARRAY)) {
        return allow_absence(value, "an array of poses");
    }
    return node_is(node_item(value.node, 0), NODE_ARRAY) ? read_nested(value, list)
                                                         : read_flat(value, list);
}

static bool check_rotations(field value, const pose_list *list) {
    for (size_t i = 0; i < list->count && list->width > FIRST_OF_QUATERNION; i++) {
        const double *turn = &list->numbers[i * list->width + FIRST_OF_QUATERNION];
        if (turn[0] == 0 && turn[1] == 0 && turn[2] == 0 && turn[3] == 0) {
            bool is_nested = node_is(node_item(value.node, 0), NODE_ARRAY);
            return refuse(is_nested ? item_at(&value, i) : value,
                          "gives part %zu a rotation of no length. For none, give 0, 0, 0, 1.", i);
        }
    }
    return true;
}

bool read_hitbox_poses(field value, col_body *body) {
    if (!body->hitboxes) {
        return refuse(value, "is only for a body with `hitboxes`. Give those too.");
    }
    pose_list list = {.count = col_compound_part_count(body->hitboxes->as.compound),
                      .width = COL_POSE_NUMBERS(value.reader->dimensions)};
    if (!budget_spend(budget_of(value), list.count * list.width / NUMBERS_PER_UNIT_OF_WORK)) {
        return false;
    }
    list.numbers = arena_array(list.count * list.width, sizeof *list.numbers);
    if (!list.numbers) {
        return budget_out_of_memory(budget_of(value));
    }
    body->hitbox_poses = list.numbers;
    body->hitbox_pose_count = (uint32_t)list.count;
    return read_numbers(value, &list) && check_rotations(value, &list);
}

static void write_solid_pose(value_writer *out, const double *given) {
    col_quat turn = {given[3], given[4], given[5], given[6]};
    col_quat_normalize(&turn);
    const double numbers[] = {given[0], given[1], given[2], turn.x, turn.y, turn.z, turn.w};
    write_numbers(out, NULL, numbers, COL_POSE_NUMBERS(3));
}

void write_hitbox_poses(value_writer *out, const double *poses, size_t count, int dimensions) {
    if (count == 0) {
        write_null(out, "hitbox_poses");
        return;
    }
    size_t width = COL_POSE_NUMBERS(dimensions);
    begin_array(out, "hitbox_poses");
    for (size_t i = 0; i < count; i++) {
        if (dimensions == 2) {
            write_numbers(out, NULL, &poses[i * width], width);
        } else {
            write_solid_pose(out, &poses[i * width]);
        }
    }
    end_array(out);
}
