/* Answers a request on a worker, within its party's share of memory. */
#ifndef SERVER_HTTP_WORKER_JOB_H
#define SERVER_HTTP_WORKER_JOB_H

#include "server/http/exchange.h"

/* False, with a refusal as reply, if the queue is full. Else the worker resumes the connection. */
bool worker_job_submit(exchange *current);

#endif
