/* An item that fails has what it wrote taken back, and its problem written in that place. */
#include "api/routes/handlers/items.h"

/* Reading an item and writing its reply, and wording an error. */
enum { WORK_PER_ITEM = 40, WORK_PER_FAILURE = 300 };

static void end_copy(json_writer *copy, const json_writer *out, size_t start) {
    if (copy && out->state == WRITER_OK) {
        write_json(copy, NULL, out->bytes + start, out->size - start);
        end_object(copy);
    }
}

static bool answer_item(field item, item_handler handler) {
    api_call *call = item.call;
    begin_object(&call->out, NULL);
    size_t start = call->out.size;
    if (handler.copy) {
        begin_object(handler.copy, NULL);
    }
    bool answered = handler.answer(item);
    call_release_shapes(call);
    if (call->spoiled) {
        return false;
    }
    if (!answered) {
        call->out.size = start;
        if (handler.mark_failure) {
            handler.mark_failure(item);
        }
        write_problem(&call->out, "error", &call->problem);
    }
    end_copy(handler.copy, &call->out, start);
    end_object(&call->out);
    return call_spend(call, answered ? WORK_PER_ITEM : WORK_PER_FAILURE);
}

bool answer_items(field list, const char *key, item_handler handler) {
    size_t count = 0;
    if (!read_array(list, list.call->limits->batch_items, &count)) {
        return false;
    }
    begin_array(&list.call->out, key);
    if (handler.copy) {
        begin_array(handler.copy, key);
    }
    for (size_t i = 0; i < count; i++) {
        if (!answer_item(item_at(&list, i), handler)) {
            return false;
        }
    }
    if (handler.copy) {
        end_array(handler.copy);
    }
    end_array(&list.call->out);
    return true;
}
