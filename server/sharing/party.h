/* Whom a request is for. Memory, connections, workers and loop time are all shared out by this. */
#ifndef SERVER_SHARING_PARTY_H
#define SERVER_SHARING_PARTY_H

#include "api/access/grant.h"

typedef enum party_kind {
    PARTY_STRANGER, /* has shown no token, or needs none */
    PARTY_PLAYER,   /* has a `query` token */
    PARTY_READER,   /* makes any other request that changes nothing */
    PARTY_BUILDER,  /* puts or deletes a whole world or mesh */
    PARTY_GAME,     /* ticks a world, or edits one of its bodies */
    PARTY_KINDS
} party_kind;

/* Groups and members are hashed to this many places, so a few will share one. */
enum { PARTY_PLACES = 16384 };
/* No hash leads to these. The second is for what is loaded from shared storage. */
enum { STRANGERS_PLACE, LOADING_PLACE, FIRST_HASHED_PLACE };

/* Zero is a stranger. */
typedef struct party {
    party_kind kind;
    unsigned group;  /* all of its kind who are concerned with one world, mesh or other route */
    unsigned member; /* those of them who have one token */
} party;

struct api_route;

/* For a request that has been let in. `route`, and the token's `grant` and `text`, may be NULL. */
party party_of(const struct api_route *route, const char *target, const api_grant *grant,
               const char *token_text);

#endif
