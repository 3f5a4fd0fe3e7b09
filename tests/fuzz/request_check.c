/* The service that the request fuzzers share, and the promises that each of its replies keeps. */
#include "tests/fuzz/request_check.h"

#include <stdlib.h>
#include <string.h>

static const char MESH[] = "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 2 9\nf 1 2 3\nf 1 3 4\n";
/* In these two, ' stands for ". */
static const char SOLID_WORLD[] =
    "{'bodies':[{'id':'level','shape':{'type':'mesh','mesh':'m'}},"
    "{'id':'floor','shape':{'type':'halfspace','normal':[0,1,0]}},"
    "{'id':'lift','shape':{'type':'box','half_extents':[1,0.2,1]},'position':[2,0,0]},"
    "{'id':'zone','shape':{'type':'sphere','radius':2},'trigger':true},"
    "{'id':'p','shape':{'type':'capsule','radius':0.4,'height':1.8},'position':[0,0.9,-2],"
    "'layer':'players','mover':{'max_speed':6}},"
    "{'id':'q','shape':{'type':'box','half_extents':[0.4,0.9,0.4]},'position':[2,1.1,0],"
    "'layer':'players','mover':{'max_speed':6},"
    "'hitboxes':{'type':'compound','shapes':[{'type':'sphere','radius':0.3,'name':'head'}]}}]}";
static const char FLAT_WORLD[] =
    "{'dimensions':2,'gravity':[0,-10],'bodies':["
    "{'id':'level','shape':{'type':'polygon','points':[[-9,0],[-3,0],[-9,2]]}},"
    "{'id':'floor','shape':{'type':'halfspace','normal':[0,1]}},"
    "{'id':'lift','shape':{'type':'rectangle','half_extents':[1,0.2]},'position':[2,0]},"
    "{'id':'zone','shape':{'type':'circle','radius':2},'trigger':['players']},"
    "{'id':'p','shape':{'type':'capsule','radius':0.4,'height':1.8},'position':[0,0.9],"
    "'layer':'players','mover':{'max_speed':6}},"
    "{'id':'q','shape':{'type':'rectangle','half_extents':[0.4,0.9]},'position':[2,1.1],"
    "'layer':'players','mover':{'max_speed':6}}]}";

/* The limits are low, so that inputs of a fuzzer's size can reach them. */
api_service *open_service(void) {
    api_limits limits = api_limits_default();
    limits.batch_items = 40;
    limits.hull_points = 100;
    limits.world_bodies = 30;
    limits.world_history = 20;
    limits.world_pairs = 60;
    limits.work_seconds = 1;
    api_service *service = api_service_create(&limits);
    require(service != NULL, "there is memory");
    json_decref(send_text(service, "PUT", "/v1/meshes/m", MESH));
    return service;
}

void furnish(api_service *service, int dimensions) {
    char *world = strdup(dimensions == 3 ? SOLID_WORLD : FLAT_WORLD);
    require(world != NULL, "there is memory");
    for (char *quote = strchr(world, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    json_decref(send_text(service, "PUT", "/v1/worlds/w", world));
    free(world);
}

static checked_reply check_reply(const api_reply *reply) {
    checked_reply checked = {.status = reply->status};
    require(reply->status >= 200 && reply->status < 500, "no request is a server error");
    if (!reply->body || reply->stream) {
        return checked;
    }
    checked.json =
        json_loadb(reply->body, reply->body_size,
                   JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
    require(checked.json != NULL, "a reply is JSON");
    require(reply->status < 400 || json_string_length(json_object_get(checked.json, "detail")) > 0,
            "a refusal says why");
    return checked;
}

checked_reply send_request(api_service *service, const api_request *request) {
    api_reply reply = {0};
    require(api_handle(service, request, API_QUICK, &reply) ||
                api_handle(service, request, API_PATIENT, &reply),
            "a patient call is answered");
    checked_reply checked = check_reply(&reply);
    api_stream_close(reply.stream);
    api_download_close(reply.download);
    free(reply.body);
    return checked;
}

checked_reply send_bytes(api_service *service, const char *method, const char *target,
                         const void *body, size_t size) {
    api_request request = {.method = method, .target = target, .body = body, .body_size = size};
    return send_request(service, &request);
}

json_t *send_text(api_service *service, const char *method, const char *target, const char *body) {
    checked_reply reply = send_bytes(service, method, target, body, strlen(body));
    require(reply.status < 300, target);
    return reply.json;
}

static json_t *get_world(api_service *service) {
    json_t *world = send_text(service, "GET", "/v1/worlds/w", "");
    json_object_del(world, "instance");
    return world;
}

/* It is the reply's own bytes that go back, since jansson would respell the numbers. */
void check_round_trip(api_service *service) {
    api_reply document;
    api_handle(service, &(api_request){.method = "GET", .target = "/v1/worlds/w"}, API_PATIENT,
               &document);
    json_t *before = get_world(service);
    checked_reply put =
        send_bytes(service, "PUT", "/v1/worlds/w", document.body, document.body_size);
    require(put.status == 200, "PUT takes back what GET gave");
    json_t *after = get_world(service);
    require(json_equal(before, after), "a world's document is unchanged by a round trip");
    json_decref(before);
    json_decref(after);
    json_decref(put.json);
    free(document.body);
}
