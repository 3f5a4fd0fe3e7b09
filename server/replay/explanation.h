/* Says in a line of plain words why a claim or a shot was refused. */
#ifndef SERVER_REPLAY_EXPLANATION_H
#define SERVER_REPLAY_EXPLANATION_H

#include "api/wire/node.h"

#include <stdio.h>

/* `refusal` is as a conduct's `recent` has it. */
void print_explanation(FILE *out, const value_node *refusal);

/* Its `body`, or its `shooter`. */
const char *refused_body(const value_node *refusal);

#endif
