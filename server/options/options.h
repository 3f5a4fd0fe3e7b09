/* The server's settings, from flags, COLLIDED_ variables and defaults, in that order. */
#ifndef SERVER_OPTIONS_OPTIONS_H
#define SERVER_OPTIONS_OPTIONS_H

#include "api/api.h"
#include "server/failure.h"
#include "server/log_line.h"
#include "server/replay/overrides.h"

#include <stdio.h>

enum { LONGEST_NAME = 256, LONGEST_NAME_LIST = 32, MOST_FILES = 1000 };

typedef struct listen_address {
    char host[LONGEST_NAME]; /* without the brackets of an IPv6 address */
    unsigned port;
} listen_address;

typedef struct name_list {
    char names[LONGEST_NAME_LIST][LONGEST_NAME];
    size_t count;
} name_list;

typedef enum command {
    COMMAND_SERVE,
    COMMAND_TOKEN,
    COMMAND_HEALTH,
    COMMAND_REPLAY,
    COMMAND_TUNE,
    COMMAND_COUNT
} command;

/* COMMAND_SERVE has none. */
extern const char *const COMMAND_NAMES[COMMAND_COUNT];

/* What `collided token` is asked for. */
typedef struct token_options {
    api_scope scope;
    name_list worlds;
    name_list layers;
    double lifetime;
} token_options;

/* What `collided replay` or `collided tune` is asked for. */
typedef struct replay_options {
    const char *files[MOST_FILES];
    size_t file_count;
    const char *body;
    bool as_json;
    mover_overrides overrides;
    double from;    /* a world's time, or minus infinity */
    bool is_served; /* --listen is on the command line; its variable is meant for the real server */
} replay_options;

/* Text is borrowed from the arguments or the environment, and is NULL when not given. */
typedef struct server_options {
    command command;
    bool help;
    bool version;
    listen_address listen;
    const char *data;
    const char *store;
    log_level log_level;
    size_t loops;
    size_t workers;

    const char *token;
    const char *token_file;
    const char *jwt_secret;
    const char *jwt_secret_file;
    bool insecure;
    name_list allowed_hosts;
    name_list cors_origins;
    const char *tls_cert;
    const char *tls_key;

    api_limits limits;
    double request_seconds;
    double idle_seconds;
    size_t connections;
    size_t queue;
    size_t memory;

    token_options new_token;
    replay_options replay;
} server_options;

static inline bool command_takes_files(const server_options *options) {
    return options->command == COMMAND_REPLAY || options->command == COMMAND_TUNE;
}

server_options options_default(void);

/* Both lists end with NULL. `arguments` leaves out the program's name. */
bool options_parse(server_options *options, char *const *arguments, char *const *environment,
                   failure *why);

/* Logs each variable that is ignored, but looks like a misspelling of one that is not. */
void options_warn_of_misspellings(char *const *environment);

/* Where data is kept: --data, or else the user's own data folder. */
bool options_data_folder(const server_options *options, char *path, size_t size, failure *why);

void options_print_help(FILE *out);

#endif
