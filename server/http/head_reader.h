/* Takes a request's head from the daemon, and sees that it leaves room for a reply. */
#ifndef SERVER_HTTP_HEAD_READER_H
#define SERVER_HTTP_HEAD_READER_H

#include "server/request_head.h"

#include <microhttpd.h>

/* The daemon's one block for each connection, which holds a request's head and its reply's. */
enum { CONNECTION_POOL_BYTES = 32 * 1024 };

void head_read(request_head *head, struct MHD_Connection *handle);

/* Without room the daemon would close the connection unanswered. Trailers count, once they come. */
bool head_leaves_room(const request_head *head, struct MHD_Connection *handle);

#endif
