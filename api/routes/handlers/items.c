/* An item that fails has what it wrote taken back, and its problem written in that place. */
#include "api/routes/handlers/items.h"
#include "api/wire/json_output.h"

/* Reading an item and writing its reply, and wording an error. */
enum { WORK_PER_ITEM = 40, WORK_PER_FAILURE = 300 };

static void end_copy(value_writer *copy, const byte_buffer *reply, size_t start) {
    if (copy && reply->state == BUFFER_OK) {
        json_put_raw(copy->buffer, reply->bytes + start, reply->size - start);
        end_object(copy);
    }
}

static bool answer_item(field item, item_handler handler) {
    api_call *call = call_of(item);
    begin_object(&call->out, NULL);
    writer_mark start = writer_position(&call->out);
    if (handler.copy) {
        begin_object(handler.copy, NULL);
    }
    bool answered = handler.answer(item);
    reader_release_shapes(&call->reader);
    if (call->budget.spoiled) {
        return false;
    }
    if (!answered) {
        writer_rewind(&call->out, start);
        if (handler.mark_failure) {
            handler.mark_failure(item);
        }
        write_problem(&call->out, "error", &call->budget.problem);
    }
    end_copy(handler.copy, &call->reply, start.size);
    end_object(&call->out);
    return budget_spend(&call->budget, answered ? WORK_PER_ITEM : WORK_PER_FAILURE);
}

bool answer_items(field list, const char *key, item_handler handler) {
    size_t count = 0;
    if (!read_array(list, budget_of(list)->limits->batch_items, &count)) {
        return false;
    }
    begin_array(&call_of(list)->out, key);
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
    end_array(&call_of(list)->out);
    return true;
}
