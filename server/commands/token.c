/* `collided token` mints a scoped token, as a game's backend would. */
#include "server/access/token.h"
#include "api/wire/writer.h"
#include "server/commands/commands.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

static void write_names(json_writer *out, const char *key, const name_list *list) {
    if (list->count == 0) {
        return;
    }
    begin_array(out, key);
    for (size_t i = 0; i < list->count; i++) {
        write_text(out, NULL, list->names[i]);
    }
    end_array(out);
}

static json_writer write_claims(const token_order *order) {
    json_writer claims = {.limit = SIZE_MAX};
    begin_object(&claims, NULL);
    write_integer(&claims, "exp", time(NULL) + (int64_t)ceil(order->lifetime));
    write_text(&claims, "scope", SCOPE_NAMES[order->scope]);
    write_names(&claims, "worlds", &order->worlds);
    write_names(&claims, "layers", &order->layers);
    end_object(&claims);
    write_bytes(&claims, "", 1);
    return claims;
}

static bool print_token(const token_order *order, const char *secret, failure *why) {
    json_writer claims = write_claims(order);
    char *text = claims.state == WRITER_OK ? token_sign(claims.bytes, secret) : NULL;
    free(claims.bytes);
    if (!text) {
        return fail_with(why, "out of memory");
    }
    bool printed = puts(text) >= 0 && fflush(stdout) == 0;
    free(text);
    return printed || fail_with(why, "cannot write the token to standard output");
}

bool command_token(const server_options *options, failure *why) {
    char *secret = NULL;
    bool printed =
        token_secret_load(options, &secret, why) && print_token(&options->order, secret, why);
    free(secret);
    return printed;
}
