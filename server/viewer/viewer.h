/* Serves the viewer's files: its page at /, and the rest under /viewer/. They hold no data. */
#ifndef SERVER_VIEWER_VIEWER_H
#define SERVER_VIEWER_VIEWER_H

#include "api/api.h"
#include "server/request_head.h"

/* The Content-Security-Policy that goes with each of them. */
extern const char VIEWER_POLICY[];

bool viewer_serves(const request_head *head);

/* False, leaving the reply alone, if the request is for something else. */
bool viewer_answer(const request_head *head, api_reply *reply);

#endif
