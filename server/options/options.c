/* Reads the command line and the environment by the table of flags. */
#include "server/options/options.h"

#include "server/log.h"
#include "server/options/combinations.h"
#include "server/options/flags.h"
#include "server/options/spelling.h"

#include <ctype.h>
#include <string.h>

static const char VARIABLE_PREFIX[] = "COLLIDED_";

const char *const COMMAND_NAMES[COMMAND_COUNT] = {[COMMAND_TOKEN] = "token",
                                                  [COMMAND_HEALTH] = "health",
                                                  [COMMAND_REPLAY] = "replay",
                                                  [COMMAND_TUNE] = "tune"};

/* NAME or NAME=VALUE, from an argument or a variable. */
typedef struct setting {
    char spelling[64]; /* the name as it was written, which errors repeat */
    char name[64];     /* the same as the table would have it */
    const char *value; /* or NULL */
} setting;

typedef struct parser {
    server_options *options;
    bool given[MOST_FLAGS]; /* on the command line, so that the variable is passed over */
    failure *why;
} parser;

static setting split_setting(const char *text, size_t prefix_length) {
    size_t length = strcspn(text, "=");
    setting split = {.value = text[length] == '=' ? text + length + 1 : NULL};
    snprintf(split.spelling, sizeof split.spelling, "%.*s", (int)length, text);
    for (size_t i = prefix_length; i < strlen(split.spelling); i++) {
        int letter = text[i] == '_' ? '-' : tolower((unsigned char)text[i]);
        split.name[i - prefix_length] = (char)letter;
    }
    return split;
}

/* False for another program's variable, and for an empty one, which counts as unset. */
static bool split_variable(const char *text, setting *split) {
    if (strncmp(text, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) != 0) {
        return false;
    }
    *split = split_setting(text, strlen(VARIABLE_PREFIX));
    return split->value && split->value[0] != '\0';
}

static const flag *flag_named(const flag *table, const char *name) {
    for (const flag *each = table; each->name; each++) {
        if (strcmp(name, each->name) == 0) {
            return each;
        }
    }
    return NULL;
}

static bool apply(parser *parsing, const flag *known, const setting *given) {
    return known->kind->read(given->value, (char *)parsing->options + known->offset) ||
           fail_with(parsing->why, "%s must be %s, not '%s'", given->spelling,
                     known->kind->expected, given->value);
}

static const flag *own_flags_of(command asked) {
    static const flag none[] = {{0}};
    if (asked == COMMAND_TOKEN) {
        return TOKEN_FLAGS;
    }
    return asked == COMMAND_REPLAY ? REPLAY_FLAGS : none;
}

static bool refuse_unknown(const parser *parsing, const setting *given) {
    failure *why = parsing->why;
    for (command other = 0; other < COMMAND_COUNT; other++) {
        if (flag_named(own_flags_of(other), given->name)) {
            return fail_with(why, "%s is a flag of 'collided %s' only", given->spelling,
                             COMMAND_NAMES[other]);
        }
    }
    const flag *meant = flag_meant_by(own_flags_of(parsing->options->command), given->name);
    meant = meant ? meant : flag_meant_by(FLAGS, given->name);
    if (meant) {
        return fail_with(why, "there is no flag %s; did you mean --%s?", given->spelling,
                         meant->name);
    }
    return fail_with(why, "there is no flag %s", given->spelling);
}

static bool add_file(parser *parsing, const char *path) {
    replay_options *asked = &parsing->options->replay;
    if (asked->file_count == MOST_FILES) {
        return fail_with(parsing->why, "give at most %d files", MOST_FILES);
    }
    for (size_t i = 0; i < asked->file_count; i++) {
        if (strcmp(path, "-") == 0 && strcmp(asked->files[i], "-") == 0) {
            return fail_with(parsing->why, "standard input can be read only once; give one '-'");
        }
    }
    asked->files[asked->file_count++] = path;
    return true;
}

/* Reads the flag at the cursor, and moves onto its value if that is a word of its own. */
static bool read_flag(parser *parsing, char *const **cursor) {
    const char *argument = **cursor;
    if (command_takes_files(parsing->options) && (argument[0] != '-' || argument[1] == '\0')) {
        return add_file(parsing, argument);
    }
    if (argument[0] != '-') {
        return fail_with(parsing->why,
                         "expected a flag such as --listen, not '%s'; the only commands are token, "
                         "health, replay and tune, and they come first",
                         strchr(argument, '@') ? "...@..." : argument); /* a URL's password */
    }
    setting given = split_setting(argument, strspn(argument, "-"));
    const flag *known = flag_named(FLAGS, given.name);
    if (known) {
        parsing->given[known - FLAGS] = true;
    } else {
        known = flag_named(own_flags_of(parsing->options->command), given.name);
    }
    if (!known) {
        return refuse_unknown(parsing, &given);
    }
    if (!given.value) {
        given.value = known->placeholder ? (*cursor)[1] : "true";
        if (!given.value || strncmp(given.value, "--", 2) == 0) {
            return fail_with(parsing->why, "--%s needs a value: --%s %s", known->name, known->name,
                             known->placeholder);
        }
        *cursor += known->placeholder != NULL;
    }
    return apply(parsing, known, &given);
}

/* Unknown variables pass: Kubernetes sets COLLIDED_PORT and more for a service of that name. */
static bool read_variable(parser *parsing, const char *variable) {
    setting given;
    const flag *known = split_variable(variable, &given) ? flag_named(FLAGS, given.name) : NULL;
    return !known || parsing->given[known - FLAGS] || apply(parsing, known, &given);
}

static void lower_to(size_t *limit, size_t most) {
    *limit = *limit < most ? *limit : most;
}

/* What these leave of the memory is for requests in flight. */
static void fit_limits_to_memory(server_options *options) {
    enum {
        PROGRAM_BYTES = 16 << 20,
        CONNECTION_BYTES = 36 << 10,
        TLS_CONNECTION_BYTES = 80 << 10,
        LEAST_CONNECTIONS = 64
    };
    api_limits *limits = &options->limits;
    size_t memory = options->memory;
    limits->lasting_memory = memory > PROGRAM_BYTES ? (memory - PROGRAM_BYTES) / 3 * 2 : 0;
    limits->unread_event_memory = memory / 16;
    lower_to(&limits->request_memory, memory / 2);
    size_t connections = memory / 6 / (options->tls_cert ? TLS_CONNECTION_BYTES : CONNECTION_BYTES);
    lower_to(&options->connections,
             connections > LEAST_CONNECTIONS ? connections : LEAST_CONNECTIONS);
}

static command command_named(const char *word) {
    for (command known = COMMAND_TOKEN; word && known < COMMAND_COUNT; known++) {
        if (strcmp(word, COMMAND_NAMES[known]) == 0) {
            return known;
        }
    }
    return COMMAND_SERVE;
}

static bool has_argument(char *const *arguments, const char *wanted) {
    while (*arguments && strcmp(*arguments, wanted) != 0) {
        arguments++;
    }
    return *arguments != NULL;
}

bool options_parse(server_options *options, char *const *arguments, char *const *environment,
                   failure *why) {
    *options = options_default();
    options->help = has_argument(arguments, "--help") || has_argument(arguments, "-h");
    options->version = has_argument(arguments, "--version");
    if (options->help || options->version) {
        return true;
    }
    options->command = command_named(*arguments);
    arguments += options->command != COMMAND_SERVE;
    parser parsing = {.options = options, .why = why};
    for (; *arguments; arguments++) {
        if (!read_flag(&parsing, &arguments)) {
            return false;
        }
    }
    options->replay.is_served = parsing.given[flag_named(FLAGS, "listen") - FLAGS];
    for (; *environment; environment++) {
        if (!read_variable(&parsing, *environment)) {
            return false;
        }
    }
    fit_limits_to_memory(options);
    return check_combination(options, why);
}

void options_warn_of_misspellings(char *const *environment) {
    for (; *environment; environment++) {
        setting given;
        if (!split_variable(*environment, &given) || flag_named(FLAGS, given.name)) {
            continue;
        }
        const flag *meant = flag_spelt_like(FLAGS, given.name);
        if (meant) {
            log_field fields[] = {
                {"variable", .text = given.spelling}, {"nearest_flag", .text = meant->name}, {0}};
            log_write(LOG_WARNING, "unknown variable ignored", fields);
        }
    }
}
