/* Writes what was found for one layer, as JSON with a line to each moment. */
#ifndef SERVER_TUNING_REPORT_H
#define SERVER_TUNING_REPORT_H

#include "server/tuning/search.h"

/* Adds a member to the object of layers, which is open. */
void write_layer_report(byte_buffer *text, const trials *tried, const tuning *found);

#endif
