/* Scoped tokens: JSON Web Tokens, signed with HS256. */
#ifndef SERVER_ACCESS_TOKEN_H
#define SERVER_ACCESS_TOKEN_H

#include "api/access/grant.h"
#include "server/options/options.h"
#include "server/request_head.h"

typedef struct scoped_token {
    api_grant grant;
    double starts, expires; /* in Unix time */
    char *text;             /* as it was sent */
    struct json_t *claims;  /* holds the grant's texts */
    const char *names[];    /* the grant's worlds, and then its layers */
} scoped_token;

/* From --jwt-secret or its file, for the caller to free. It is NULL if neither is given. */
bool token_secret_load(const server_options *options, char **secret, failure *why);

/*
 * Checks all of a token but its time, and returns why it is refused, or NULL. None of these may be
 * called within api_handle, where jansson's memory is a request's.
 */
const refusal *token_read(const char *text, const char *secret, scoped_token **token);
/* Why the token is no good at this moment, or NULL. */
const refusal *token_check_time(const scoped_token *token);
/* Takes NULL. */
void token_free(scoped_token *token);

#endif
