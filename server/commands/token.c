/* `collided token` mints a scoped token, as a game's backend would. */
#include "server/access/token.h"
#include "api/wire/writer.h"
#include "server/access/signature.h"
#include "server/commands/commands.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

static void write_names(value_writer *out, const char *key, const name_list *list) {
    if (list->count == 0) {
        return;
    }
    begin_array(out, key);
    for (size_t i = 0; i < list->count; i++) {
        write_text(out, NULL, list->names[i]);
    }
    end_array(out);
}

static byte_buffer write_claims(const token_options *asked) {
    byte_buffer claims = {.limit = SIZE_MAX};
    value_writer out = json_writer_to(&claims);
    begin_object(&out, NULL);
    write_integer(&out, "exp", time(NULL) + (int64_t)ceil(asked->lifetime));
    write_text(&out, "scope", SCOPE_NAMES[asked->scope]);
    write_names(&out, "worlds", &asked->worlds);
    write_names(&out, "layers", &asked->layers);
    end_object(&out);
    buffer_append(&claims, "", 1);
    return claims;
}

static bool print_token(const token_options *asked, const char *secret, failure *why) {
    byte_buffer claims = write_claims(asked);
    char *text = claims.state == BUFFER_OK ? signature_make(claims.bytes, secret) : NULL;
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
        token_secret_load(options, &secret, why) && print_token(&options->new_token, secret, why);
    free(secret);
    return printed;
}
