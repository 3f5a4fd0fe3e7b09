/* What the program can do besides serving. Each prints its result. */
#ifndef SERVER_COMMANDS_COMMANDS_H
#define SERVER_COMMANDS_COMMANDS_H

#include "server/options/options.h"

bool command_token(const server_options *options, failure *why);
bool command_health(const server_options *options, failure *why);
bool command_replay(const server_options *options, failure *why);
bool command_tune(const server_options *options, failure *why);

#endif
