/* Each flag has been read and checked alone. These are the rules between them. */
#include "server/options/combinations.h"

static bool check_token_options(const server_options *options, failure *why) {
    const token_options *asked = &options->new_token;
    if (!options->jwt_secret && !options->jwt_secret_file) {
        return fail_with(why, "a token needs the server's --jwt-secret or --jwt-secret-file");
    }
    if (asked->scope == SCOPE_NONE) {
        return fail_with(why, "a token needs a --scope: query, read or write");
    }
    if (asked->scope != SCOPE_QUERY && asked->worlds.count == 0) {
        return fail_with(why, "a %s token needs --worlds", SCOPE_NAMES[asked->scope]);
    }
    if (asked->scope != SCOPE_QUERY && asked->layers.count > 0) {
        return fail_with(why, "only a query token is held to --layers; leave it out");
    }
    return asked->scope != SCOPE_QUERY || (asked->worlds.count > 0) == (asked->layers.count > 0) ||
           fail_with(why, "a query token needs both --worlds and --layers, or neither");
}

static bool check_replay_options(const server_options *options, failure *why) {
    const replay_options *asked = &options->replay;
    if (asked->file_count == 0) {
        return fail_with(why, "name a recording: collided %s FILE",
                         COMMAND_NAMES[options->command]);
    }
    if (options->command == COMMAND_TUNE) {
        return !asked->is_served || fail_with(why, "'collided tune' does not --listen");
    }
    if (asked->file_count > 1) {
        return fail_with(why, "'collided replay' takes one file, not also '%s'", asked->files[1]);
    }
    return !asked->is_served || !(asked->body || asked->as_json) ||
           fail_with(why, "with --listen nothing is printed; leave out --body and --json");
}

bool check_combination(const server_options *options, failure *why) {
    if (options->token && options->token_file) {
        return fail_with(why, "--token and --token-file are both set; keep one");
    }
    if (options->jwt_secret && options->jwt_secret_file) {
        return fail_with(why, "--jwt-secret and --jwt-secret-file are both set; keep one");
    }
    if (!options->tls_cert != !options->tls_key) {
        return fail_with(why, "HTTPS needs both --tls-cert and --tls-key");
    }
    if (command_takes_files(options)) {
        return check_replay_options(options, why);
    }
    return options->command != COMMAND_TOKEN || check_token_options(options, why);
}
