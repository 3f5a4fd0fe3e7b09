/*
 * A scan of brackets and commas cuts the text into the list's items and an outline without them,
 * and jansson reads each. If all of those are sound, so is the whole.
 */
#include "api/wire/arena.h"
#include "api/wire/json_parser.h"
#include "api/wire/json_text.h"
#include "api/wire/long_list.h"

/* Where the first unread item ends: at a comma, a closing bracket or the end of the text. */
static size_t end_of_item(const long_list *list) {
    return json_find_item_end(list->bytes, list->size, list->next);
}

static bool has_comma_at(const long_list *list, size_t offset) {
    return offset < list->size && list->bytes[offset] == ',';
}

/* Counts the items, and returns where the last one ends. */
static size_t survey(long_list *list) {
    size_t end = json_find_item_end(list->bytes, list->size, list->start);
    for (list->count = 1; has_comma_at(list, end); list->count++) {
        end = json_find_item_end(list->bytes, list->size, end + 1);
    }
    return end;
}

/* Reads the text before the first item, then `stand_in`, then the text from `from` up to `to`. */
static bool read_abridged(const long_list *list, const char *stand_in, size_t from, size_t to,
                          value_node *root, json_error_t *error) {
    size_t size = list->start + strlen(stand_in) + (to - from);
    char *text = arena_allocate(size);
    if (!text) {
        return false;
    }
    char *rest = mempcpy(mempcpy(text, list->bytes, list->start), stand_in, strlen(stand_in));
    memcpy(rest, list->bytes + from, to - from);
    return json_read_value(text, size, root, error);
}

/* Moves an error that lies after the one digit that stood for all the text up to `resumed`. */
static void restore_position(const long_list *list, size_t resumed, json_error_t *error) {
    text_position digit = text_position_at(list->bytes, list->start);
    text_position original = text_position_at(list->bytes, resumed);
    if (error->line == digit.line) {
        error->column += original.column - (digit.column + 1);
    }
    error->line += original.line - digit.line;
}

/*
 * The items before `next` are sound, and there is a fault before `to`. How jansson words it depends
 * on what surrounds it, so it is shown the document again, with a 0 in place of those items.
 */
static bool refuse_in_context(request_budget *budget, const long_list *list, size_t to) {
    bool has_sound_items = list->next > list->start;
    size_t resumed = has_sound_items ? list->next - 1 : list->start;
    json_error_t error = {0};
    value_node unused;
    read_abridged(list, has_sound_items ? "0" : "", resumed, to, &unused, &error);
    if (has_sound_items && (size_t)error.position > list->start) {
        restore_position(list, resumed, &error);
    }
    return json_refuse(budget, &error);
}

bool json_next_item(request_budget *budget, long_list *list, value_node *item) {
    size_t end = end_of_item(list);
    size_t size = end - list->next;
    json_error_t error;
    if (!json_read_value(list->bytes + list->next, size, item, &error)) {
        return refuse_in_context(budget, list, end < list->size ? end + 1 : end);
    }
    list->next = end + 1;
    return budget_spend(budget, size);
}

/* An item may have a fault that comes before the outline's. */
static bool refuse_first_fault(request_budget *budget, long_list *list) {
    arena_mark start = arena_here();
    for (size_t i = 0; i < list->count; i++) {
        value_node item;
        if (!json_next_item(budget, list, &item)) {
            return false;
        }
        arena_return(start);
    }
    return refuse_in_context(budget, list, list->size);
}

bool json_parse_around(request_budget *budget, long_list *list, value_node *root) {
    if (!json_check_text(budget, &list->bytes, &list->size)) {
        return false;
    }
    json_error_t error = {0};
    list->start = json_find_items_of(list->bytes, list->size, list->key);
    if (list->start == list->size) {
        return json_read_value(list->bytes, list->size, root, &error) ||
               json_refuse(budget, &error);
    }
    list->next = list->start;
    size_t end = survey(list);
    return read_abridged(list, "", end, list->size, root, &error) ||
           refuse_first_fault(budget, list);
}
