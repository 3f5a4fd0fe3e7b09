/* Fuzzes scoped tokens: the input as a stranger's token, and as claims that were truly signed. */
#include "server/access/signature.h"
#include "server/access/token.h"
#include "tests/fuzz/request_check.h"

#include <stdlib.h>
#include <string.h>

static const char SECRET[] = "a-secret-that-no-seed-is-signed-with";

static void check_signed(const char *claims) {
    char *text = signature_make(claims, SECRET);
    scoped_token *token = NULL;
    if (text && !token_read(text, SECRET, &token)) {
        require(token->grant.scope >= SCOPE_QUERY && token->grant.scope <= SCOPE_WRITE,
                "no scoped token is the admin's");
    }
    token_free(token);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    require(text != NULL, "there is memory");
    scoped_token *token = NULL;
    require(token_read(text, SECRET, &token) != NULL, "no token is accepted without the secret");
    check_signed(text);
    free(text);
    return 0;
}
