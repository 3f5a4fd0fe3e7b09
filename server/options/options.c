/* Reads the command line and the environment by the table of flags. */
#include "server/options/options.h"

#include "server/log.h"
#include "server/options/flags.h"
#include "server/options/spelling.h"

#include <ctype.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char VARIABLE_PREFIX[] = "COLLIDED_";

static const char *const COMMAND_NAMES[COMMAND_COUNT] = {[COMMAND_TOKEN] = "token",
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

static bool takes_files(const server_options *options) {
    return options->command == COMMAND_REPLAY || options->command == COMMAND_TUNE;
}

static bool add_file(parser *parsing, const char *path) {
    replay_order *order = &parsing->options->replay;
    if (order->file_count == MOST_FILES) {
        return fail_with(parsing->why, "give at most %d files", MOST_FILES);
    }
    for (size_t i = 0; i < order->file_count; i++) {
        if (strcmp(path, "-") == 0 && strcmp(order->files[i], "-") == 0) {
            return fail_with(parsing->why, "standard input can be read only once; give one '-'");
        }
    }
    order->files[order->file_count++] = path;
    return true;
}

/* Reads the flag at the cursor, and moves onto its value if that is a word of its own. */
static bool read_flag(parser *parsing, char *const **cursor) {
    const char *argument = **cursor;
    if (takes_files(parsing->options) && (argument[0] != '-' || argument[1] == '\0')) {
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

static bool check_token_order(const server_options *options, failure *why) {
    const token_order *order = &options->order;
    if (!options->jwt_secret && !options->jwt_secret_file) {
        return fail_with(why, "a token needs the server's --jwt-secret or --jwt-secret-file");
    }
    if (order->scope == SCOPE_NONE) {
        return fail_with(why, "a token needs a --scope: query, read or write");
    }
    if (order->scope != SCOPE_QUERY && order->worlds.count == 0) {
        return fail_with(why, "a %s token needs --worlds", SCOPE_NAMES[order->scope]);
    }
    if (order->scope != SCOPE_QUERY && order->layers.count > 0) {
        return fail_with(why, "only a query token is held to --layers; leave it out");
    }
    return order->scope != SCOPE_QUERY || (order->worlds.count > 0) == (order->layers.count > 0) ||
           fail_with(why, "a query token needs both --worlds and --layers, or neither");
}

static bool check_replay_order(const server_options *options, failure *why) {
    const replay_order *order = &options->replay;
    const char *name = COMMAND_NAMES[options->command];
    if (order->file_count == 0) {
        return fail_with(why, "name a recording: collided %s FILE", name);
    }
    if (options->command == COMMAND_TUNE) {
        return !order->is_served || fail_with(why, "'collided tune' does not --listen");
    }
    if (order->file_count > 1) {
        return fail_with(why, "'collided replay' takes one file, not also '%s'", order->files[1]);
    }
    return !order->is_served || !(order->body || order->as_json) ||
           fail_with(why, "with --listen nothing is printed; leave out --body and --json");
}

static bool check_combination(const server_options *options, failure *why) {
    if (options->token && options->token_file) {
        return fail_with(why, "--token and --token-file are both set; keep one");
    }
    if (options->jwt_secret && options->jwt_secret_file) {
        return fail_with(why, "--jwt-secret and --jwt-secret-file are both set; keep one");
    }
    if (!options->tls_cert != !options->tls_key) {
        return fail_with(why, "HTTPS needs both --tls-cert and --tls-key");
    }
    if (takes_files(options)) {
        return check_replay_order(options, why);
    }
    return options->command != COMMAND_TOKEN || check_token_order(options, why);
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

static const char *home_folder(void) {
    const char *home = getenv("HOME");
    if (home && home[0] != '\0') {
        return home;
    }
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : NULL;
}

bool options_data_folder(const server_options *options, char *path, size_t size, failure *why) {
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = home_folder();
    if (options->data && strstr(options->data, "://")) {
        return fail_with(why, "--data takes a folder; give a database's URL to --store");
    }
    int length = 0;
    if (options->data) {
        length = snprintf(path, size, "%s", options->data);
    } else if (data_home && data_home[0] == '/') {
        length = snprintf(path, size, "%s/collided", data_home);
    } else if (home) {
        length = snprintf(path, size, "%s/.local/share/collided", home);
    } else {
        return fail_with(why, "this user has no home folder; choose a data folder with --data");
    }
    return (size_t)length < size ||
           fail_with(why, "the data folder's path is too long; choose another with --data");
}
