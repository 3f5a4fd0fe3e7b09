/* Reads the members of a verdict that has been parsed. */
#ifndef SERVER_REPLAY_VERDICTS_H
#define SERVER_REPLAY_VERDICTS_H

#include "api/wire/node.h"

/* Whether a verdict has this `reason`. */
bool verdict_has_reason(const value_node *verdict, const char *reason);
/* 0 unless it is a number. */
double number_of(const value_node *node);

#endif
