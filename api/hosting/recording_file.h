/* A recording as a gzip file of JSON lines. */
#ifndef API_HOSTING_RECORDING_FILE_H
#define API_HOSTING_RECORDING_FILE_H

#include "api/download.h"
#include "api/hosting/hosted_world.h"

/* Of what the world, which is locked, has recorded so far. NULL without memory. */
api_download *recording_file_open(hosted_world *world);

#endif
