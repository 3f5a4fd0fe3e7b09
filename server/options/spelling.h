/* Finds the flag that someone probably meant. */
#ifndef SERVER_OPTIONS_SPELLING_H
#define SERVER_OPTIONS_SPELLING_H

#include "server/options/flags.h"

/* The flag that is a slip or two away from `name`, or NULL. */
const flag *flag_spelt_like(const flag *table, const char *name);

/* The same, or failing that a flag that has `name` as a part or does what it suggests. */
const flag *flag_meant_by(const flag *table, const char *name);

#endif
