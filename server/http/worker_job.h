/* Answers a request on a worker, within its party's share of memory. */
#ifndef SERVER_HTTP_WORKER_JOB_H
#define SERVER_HTTP_WORKER_JOB_H

#include "server/http/exchange.h"

/* False, having set a refusal, if the queue is full. Otherwise the worker resumes the connection.
 */
bool worker_job_submit(exchange *current);

#endif
