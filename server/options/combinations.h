/* Refuses flags that contradict each other, and a command that lacks one that it needs. */
#ifndef SERVER_OPTIONS_COMBINATIONS_H
#define SERVER_OPTIONS_COMBINATIONS_H

#include "server/options/options.h"

bool check_combination(const server_options *options, failure *why);

#endif
