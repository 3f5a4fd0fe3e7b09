/* The target is split before it is decoded, so an id may hold an escaped `/` or `?`. */
#include "api/routes/target.h"

#include "api/wire/arena.h"
#include "api/wire/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The byte that the escape at `text` stands for, or 0 if it is NUL or no escape. */
static char escaped_byte(const char *text, size_t size) {
    if (size < 3 || !isxdigit((unsigned char)text[1]) || !isxdigit((unsigned char)text[2])) {
        return '\0';
    }
    const char digits[] = {text[1], text[2], '\0'};
    return (char)strtol(digits, NULL, 16);
}

/* `decoded` has room for `size` bytes and a NUL. A `+` stays what it is. */
static bool decode_into(char *decoded, const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        char byte = text[i];
        if (byte == '%') {
            byte = escaped_byte(text + i, size - i);
            i += 2;
        }
        if (byte == '\0') {
            return false;
        }
        *decoded++ = byte;
    }
    *decoded = '\0';
    return true;
}

name_key target_name(const api_route *route, const char *target) {
    const char *brace = strchr(route->path, '{');
    const char *text = brace ? target + (brace - route->path) : "";
    size_t size = strcspn(text, "/?");
    char name[3 * NAME_MAX_BYTES + 1]; /* every byte may be escaped */
    bool is_name =
        size < sizeof name && decode_into(name, text, size) && is_valid_name(name, strlen(name));
    return is_name ? name_key_from(name, strlen(name)) : (name_key){""};
}

/* The decoded text, in the arena; NULL on failure. */
static const char *percent_decode(api_call *call, const char *text, size_t size) {
    char *decoded = arena_allocate(size + 1);
    if (!decoded) {
        budget_out_of_memory(&call->budget);
        return NULL;
    }
    if (!decode_into(decoded, text, size)) {
        budget_fail(&call->budget, PROBLEM_INVALID,
                    "The URL has %%00, or a %% without two hexadecimal digits after it. Write a "
                    "percent sign as %%25.");
        return NULL;
    }
    return decoded;
}

static bool read_segment(api_call *call, const char *placeholder, const char *text, size_t size) {
    const char *decoded = percent_decode(call, text, size);
    if (!decoded) {
        return false;
    }
    /* Only PUT brings a name into being. For other methods, a bad name just names nothing. */
    problem_code code =
        strcmp(call->route->method, "PUT") == 0 ? PROBLEM_INVALID : PROBLEM_NOT_FOUND;
    if (strncmp(placeholder, "{id}", 4) == 0) {
        call->id = decoded;
        return is_valid_label(decoded, strlen(decoded)) ||
               budget_fail(&call->budget, code,
                           "The body's id in the path must be " LABEL_RULE ".");
    }
    call->host.name = decoded;
    return is_valid_name(decoded, strlen(decoded)) ||
           budget_fail(&call->budget, code, "`%.80s` cannot be a name. Use " NAME_RULE ".",
                       decoded);
}

static bool read_path(api_call *call) {
    const char *pattern = call->route->path;
    const char *target = call->request->target;
    for (const char *brace = strchr(pattern, '{'); brace; brace = strchr(pattern, '{')) {
        target += brace - pattern;
        size_t size = strcspn(target, "/?");
        if (!read_segment(call, brace, target, size)) {
            return false;
        }
        target += size;
        pattern = strchr(brace, '}') + 1;
    }
    return true;
}

/* MAX_QUERY_PARAMETERS if the route has no such parameter. */
static size_t parameter_index(const api_route *route, const char *name) {
    for (size_t i = 0; route->parameters[i]; i++) {
        if (strcmp(route->parameters[i], name) == 0) {
            return i;
        }
    }
    return MAX_QUERY_PARAMETERS;
}

static bool refuse_parameter(api_call *call, const char *name) {
    suggestion hint = {.typed = name};
    suggestion_offer_all(&hint, call->route->parameters);
    if (!*hint.known) {
        return budget_fail(&call->budget, PROBLEM_INVALID,
                           "This route takes no query parameters. Leave out `%.64s`.", name);
    }
    return budget_fail(&call->budget, PROBLEM_INVALID,
                       "`%.64s` is not a query parameter here.%s They are: %s.", name,
                       hint.question, hint.known);
}

static bool read_parameter(api_call *call, const char *text, size_t size) {
    size_t name_size = strcspn(text, "=&");
    size_t value_start = name_size < size ? name_size + 1 : size;
    const char *name = percent_decode(call, text, name_size);
    const char *value = percent_decode(call, text + value_start, size - value_start);
    if (!name || !value) {
        return false;
    }
    size_t index = parameter_index(call->route, name);
    if (index == MAX_QUERY_PARAMETERS) {
        return refuse_parameter(call, name);
    }
    if (call->parameters[index]) {
        return budget_fail(&call->budget, PROBLEM_INVALID,
                           "The query has `%s` twice. Give it once.", name);
    }
    call->parameters[index] = value;
    return true;
}

bool read_target(api_call *call) {
    if (!read_path(call)) {
        return false;
    }
    const char *separator = strchr(call->request->target, '?');
    for (; separator; separator = strchr(separator + 1, '&')) {
        size_t size = strcspn(separator + 1, "&");
        if (size > 0 && !read_parameter(call, separator + 1, size)) {
            return false;
        }
    }
    return true;
}

const char *query_parameter(const api_call *call, const char *name) {
    size_t index = parameter_index(call->route, name);
    return index < MAX_QUERY_PARAMETERS ? call->parameters[index] : NULL;
}
