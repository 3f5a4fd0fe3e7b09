/* Whether a name or a value suits a mover is for the service to say. */
#include "server/replay/overrides.h"

#include "api/wire/arena.h"
#include "api/wire/json_parser.h"
#include "api/wire/writer.h"

#include <stdio.h>
#include <stdlib.h>

static size_t place_of(const mover_overrides *overrides, const char *name) {
    size_t place = 0;
    while (place < overrides->count && strcmp(overrides->items[place].name, name) != 0) {
        place++;
    }
    return place;
}

bool overrides_include(const mover_overrides *overrides, const char *name) {
    return place_of(overrides, name) < overrides->count;
}

bool overrides_set(mover_overrides *overrides, const char *name, const char *value) {
    size_t place = place_of(overrides, name);
    mover_override *item = &overrides->items[place];
    if (place == MOST_OVERRIDES || strlen(name) >= sizeof item->name ||
        strlen(value) >= sizeof item->value) {
        return false;
    }
    memcpy(item->name, name, strlen(name) + 1);
    memcpy(item->value, value, strlen(value) + 1);
    overrides->count += place == overrides->count;
    return true;
}

static bool is_json(const char *text) {
    arena_install();
    arena_mark mark = arena_lift();
    value_node unused;
    json_error_t error;
    bool is_read = json_read_value(text, strlen(text), &unused, &error);
    arena_return(mark);
    return is_read;
}

static bool set_text(mover_overrides *overrides, const char *name, const char *text) {
    byte_buffer quoted = {.limit = SIZE_MAX};
    value_writer out = json_writer_to(&quoted);
    write_text(&out, NULL, text);
    buffer_append(&quoted, "", 1);
    bool is_set = quoted.state == BUFFER_OK && overrides_set(overrides, name, quoted.bytes);
    free(quoted.bytes);
    return is_set;
}

bool overrides_read(mover_overrides *overrides, const char *setting) {
    size_t length = strspn(setting, "abcdefghijklmnopqrstuvwxyz_");
    if (length == 0 || setting[length] != '=') {
        return false;
    }
    char name[sizeof overrides->items->name + 1];
    snprintf(name, sizeof name, "%.*s", (int)length, setting);
    const char *value = setting + length + 1;
    return is_json(value) ? overrides_set(overrides, name, value)
                          : set_text(overrides, name, value);
}
