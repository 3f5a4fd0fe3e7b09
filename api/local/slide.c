/*
 * A client slides many times a frame, and to write and read the reply as MessagePack would take
 * longer than the move. So it is laid out in numbers, for api/client/src/local/slide.ts.
 */
#include "api/local/call.h"
#include "api/routes/filter.h"
#include "api/routes/handlers/query.h"
#include "api/schema/scalar.h"
#include "api/wire/arena.h"

typedef struct touch_reply {
    col_vec point, normal;
    double body, part;  /* the addresses of texts, or 0 */
    double number;      /* of a triangle or a segment, or -1 */
    double column, row; /* of a cell, or -1 */
} touch_reply;

typedef struct slide_reply {
    col_vec position;
    double grounded, contact_count;
    touch_reply ground; /* if it is grounded */
    touch_reply contacts[];
} slide_reply;

static touch_reply lay_out_touch(const col_touch *touch) {
    const col_piece *piece = &touch->piece;
    size_t column = 0;
    size_t row = 0;
    bool is_cell = col_piece_cell(piece, &column, &row);
    return (touch_reply){.point = touch->point,
                         .normal = touch->normal,
                         .body = (double)(uintptr_t)piece->body,
                         .part = piece->part && *piece->part ? (double)(uintptr_t)piece->part : 0,
                         .number = is_cell ? -1 : (double)piece->triangle,
                         .column = is_cell ? (double)column : -1,
                         .row = is_cell ? (double)row : -1};
}

static const slide_reply *lay_out(const col_slide_result *slide, asker call) {
    const col_touches *contacts = &call.lists->touches;
    slide_reply *reply = arena_allocate(sizeof *reply + contacts->count * sizeof *reply->contacts);
    if (!reply) {
        budget_out_of_memory(call.budget);
        return NULL;
    }
    reply->position = slide->position;
    reply->grounded = slide->grounded;
    reply->contact_count = (double)contacts->count;
    if (slide->grounded) {
        reply->ground = lay_out_touch(&slide->ground);
    }
    for (size_t i = 0; i < contacts->count; i++) {
        reply->contacts[i] = lay_out_touch(&contacts->items[i]);
    }
    return reply;
}

const slide_reply *local_slide(local_world *world, const value_node *query) {
    field request = local_begin(world, query);
    col_slide_result slide;
    bool moved = check_members(request, world_slide.members, NULL) && run_slide(request, &slide);
    const slide_reply *reply = moved ? lay_out(&slide, asker_of(request)) : NULL;
    return local_finish(reply != NULL) ? reply : NULL;
}

const slide_reply *local_plain_slide(local_world *world, const value_node *body,
                                     const col_vec *motion, const col_vec *from, bool drop,
                                     const value_node *layers, const value_node *exclude) {
    field request = local_begin(world, body);
    asker call = asker_of(request);
    col_motion_options options = {.from = from, .drop = drop};
    col_filter filter = col_filter_default();
    col_slide_result slide;
    bool moved = strlen(body->text) == body->size &&
                 (!layers || read_layer_mask(root_field(request.reader, layers), &filter.layers)) &&
                 (!exclude || read_labels(root_field(request.reader, exclude), &filter.exclude,
                                          &filter.exclude_count)) &&
                 col_world_slide_with(call.world, body->text, motion, &options, &filter, NULL,
                                      &slide, &call.lists->touches) == COL_OK;
    const slide_reply *reply = moved ? lay_out(&slide, call) : NULL;
    local_finish(true);
    return reply;
}
