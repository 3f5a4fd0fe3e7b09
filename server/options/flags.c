/* Every flag, with its default and its help. */
#include "server/options/flags.h"

#include "server/options/options.h"
#include "server/sharing/machine.h"

#include <math.h>
#include <uv.h>

const flag FLAGS[] = {
    {"listen", "HOST:PORT", &VALUE_ADDRESS, offsetof(server_options, listen),
     .help = "where to listen; port 0 takes a free one", .heading = "Serving"},
    {"data", "DIR", &VALUE_TEXT, offsetof(server_options, data),
     .help = "the data folder (default ~/.local/share/collided)"},
    {"store", "URL", &VALUE_TEXT, offsetof(server_options, store),
     .help = "a postgres:// database that nodes share, in place of --data"},
    {"log-level", "LEVEL", &VALUE_LEVEL, offsetof(server_options, log_level),
     .help = "debug, info, warning or error"},
    {"loops", "N", &VALUE_THREADS, offsetof(server_options, loops),
     .help = "threads for connections and small requests"},
    {"workers", "N", &VALUE_THREADS, offsetof(server_options, workers),
     .help = "threads for requests that are heavy or must wait"},

    {"token", "TEXT", &VALUE_TEXT, offsetof(server_options, token),
     .help = "the admin token, sent as 'Authorization: Bearer TEXT'", .heading = "Access"},
    {"token-file", "FILE", &VALUE_TEXT, offsetof(server_options, token_file),
     .help = "reads the admin token from a file"},
    {"jwt-secret", "TEXT", &VALUE_TEXT, offsetof(server_options, jwt_secret),
     .help = "also accepts scoped HS256 tokens signed with this"},
    {"jwt-secret-file", "FILE", &VALUE_TEXT, offsetof(server_options, jwt_secret_file),
     .help = "reads that secret from a file"},
    {"insecure", NULL, &VALUE_SWITCH, offsetof(server_options, insecure),
     .help = "listens beyond loopback even without a token"},
    {"allow-host", "NAME,...", &VALUE_HOSTS, offsetof(server_options, allowed_hosts),
     .help = "further names to answer to when there is no token"},
    {"cors-origin", "ORIGIN,...", &VALUE_ORIGINS, offsetof(server_options, cors_origins),
     .help = "origins whose web pages may call the server"},
    {"tls-cert", "FILE", &VALUE_TEXT, offsetof(server_options, tls_cert),
     .help = "serves HTTPS with this PEM certificate chain"},
    {"tls-key", "FILE", &VALUE_TEXT, offsetof(server_options, tls_key),
     .help = "the certificate's PEM private key"},

    {"max-json-bytes", "SIZE", &VALUE_BYTES, offsetof(server_options, limits.json_bytes),
     .help = "size of a JSON request", .heading = "Limits on one request"},
    {"max-json-depth", "N", &VALUE_COUNT, offsetof(server_options, limits.json_depth),
     .help = "nesting of JSON"},
    {"max-world-bytes", "SIZE", &VALUE_BYTES, offsetof(server_options, limits.world_bytes),
     .help = "size of a world's document, in a PUT"},
    {"max-mesh-bytes", "SIZE", &VALUE_BYTES, offsetof(server_options, limits.mesh_bytes),
     .help = "size of a mesh file or a map"},
    {"max-mesh-triangles", "N", &VALUE_COUNT, offsetof(server_options, limits.mesh_triangles),
     .help = "triangles in a mesh, or cells in tiles"},
    {"max-batch-items", "N", &VALUE_COUNT, offsetof(server_options, limits.batch_items),
     .help = "items in a batch"},
    {"max-hull-points", "N", &VALUE_COUNT, offsetof(server_options, limits.hull_points),
     .help = "points in a hull, polygon or polyline"},
    {"max-world-bodies", "N", &VALUE_COUNT, offsetof(server_options, limits.world_bodies),
     .help = "bodies in a world"},
    {"max-world-history", "N", &VALUE_COUNT, offsetof(server_options, limits.world_history),
     .help = "past states of bodies that a world keeps"},
    {"max-pairs", "N", &VALUE_COUNT, offsetof(server_options, limits.world_pairs),
     .help = "pairs that a query or a tick's triggers may find"},
    {"max-request-memory", "SIZE", &VALUE_BYTES, offsetof(server_options, limits.request_memory),
     .help = "working memory"},
    {"max-work-seconds", "TIME", &VALUE_SECONDS, offsetof(server_options, limits.work_seconds),
     .help = "time spent working"},
    {"max-query-seconds", "TIME", &VALUE_SECONDS, offsetof(server_options, limits.query_seconds),
     .help = "the same, for a token whose scope is query"},
    {"request-timeout", "TIME", &VALUE_SECONDS, offsetof(server_options, request_seconds),
     .help = "time to send a request, and to read its reply"},

    {"idle-timeout", "TIME", &VALUE_SECONDS, offsetof(server_options, idle_seconds),
     .help = "time that a connection may rest between requests", .heading = "Limits on the server"},
    {"max-connections", "N", &VALUE_COUNT, offsetof(server_options, connections),
     .help = "open connections"},
    {"max-queue", "N", &VALUE_COUNT, offsetof(server_options, queue),
     .help = "requests waiting for a worker"},
    {"max-stream-backlog", "SIZE", &VALUE_BYTES, offsetof(server_options, limits.stream_backlog),
     .help = "events that a stream's reader may leave unread"},
    {"max-recording-bytes", "SIZE", &VALUE_BYTES, offsetof(server_options, limits.recording_bytes),
     .help = "memory of one world's recording"},
    {"max-memory", "SIZE", &VALUE_BYTES, offsetof(server_options, memory),
     .help = "memory of the whole process"},
    {0}};

const flag TOKEN_FLAGS[] = {
    {"scope", "SCOPE", &VALUE_SCOPE, offsetof(server_options, new_token.scope),
     .help = "query, read or write", .heading = "For 'collided token', with the JWT secret"},
    {"worlds", "NAME,...", &VALUE_WORLDS, offsetof(server_options, new_token.worlds),
     .help = "the worlds that the token is for"},
    {"layers", "NAME,...", &VALUE_LAYERS, offsetof(server_options, new_token.layers),
     .help = "the layers that a query token sees"},
    {"expires-in", "TIME", &VALUE_SECONDS, offsetof(server_options, new_token.lifetime),
     .help = "how long it lasts"},
    {0}};

const flag REPLAY_FLAGS[] = {
    {"body", "ID", &VALUE_TEXT, offsetof(server_options, replay.body),
     .help = "prints only this body's refusals",
     .heading = "For 'collided replay', which with --listen serves the recording to the viewer"},
    {"json", NULL, &VALUE_SWITCH, offsetof(server_options, replay.as_json),
     .help = "prints each refusal as a line of JSON"},
    {"set", "NAME=VALUE", &VALUE_OVERRIDE, offsetof(server_options, replay.overrides),
     .help = "overrides a member of every mover; may be repeated"},
    {"from", "TIME", &VALUE_MOMENT, offsetof(server_options, replay.from),
     .help = "the world's time at which to begin"},
    {0}};

_Static_assert(sizeof FLAGS / sizeof *FLAGS <= MOST_FLAGS, "raise MOST_FLAGS");

server_options options_default(void) {
    size_t cores = uv_available_parallelism();
    size_t mebibyte = 1024 * 1024;
    return (server_options){
        .listen = {"127.0.0.1", 8080},
        .log_level = LOG_INFO,
        .loops = cores < 16 ? cores : 16,
        /* Far more than there are cores, since many only wait for a lock or a disk. */
        .workers = cores < 32 ? 64 : 2 * cores,
        .limits = api_limits_default(),
        .request_seconds = 30,
        /* Longer than most proxies keep a connection, so that they are the ones to close it. */
        .idle_seconds = 120,
        .connections = 10000,
        .queue = 1024,
        .memory = memory_of_machine() / 4 * 3 / mebibyte * mebibyte,
        .new_token = {.lifetime = 3600},
        .replay = {.from = -INFINITY},
    };
}

static void print_flag(FILE *out, const flag *shown, const server_options *defaults) {
    char text[LONGEST_NAME + 8];
    snprintf(text, sizeof text, "--%s %s", shown->name,
             shown->placeholder ? shown->placeholder : "");
    fprintf(out, "  %-26s %s", text, shown->help);
    if (shown->kind->show) {
        shown->kind->show((const char *)defaults + shown->offset, text, sizeof text);
        fprintf(out, " (default %s)", text);
    }
    fputc('\n', out);
}

static void print_flags(FILE *out, const flag *table) {
    server_options defaults = options_default();
    for (const flag *each = table; each->name; each++) {
        if (each->heading) {
            fprintf(out, "\n%s:\n", each->heading);
        }
        print_flag(out, each, &defaults);
    }
}

void options_print_help(FILE *out) {
    fputs("Usage: collided [FLAG]...         answers collision queries over HTTP\n"
          "       collided token [FLAG]...   prints a new scoped token\n"
          "       collided health [FLAG]...  asks whether the server at --listen is ready\n"
          "       collided replay FILE       explains each refusal in a world's recording\n"
          "       collided tune FILE...      finds movers' settings that fit honest recordings\n"
          "GET /openapi.json describes the routes.\n\n"
          "  -h, --help                 shows this text\n"
          "  --version                  shows the version\n",
          out);
    print_flags(out, FLAGS);
    fputs("\nEach flag is also a variable: --max-queue is COLLIDED_MAX_QUEUE. The flag wins.\n"
          "A SIZE is bytes, or has a unit: 512KiB, 1.5GiB. A TIME is seconds, or 250ms, 2m, 1h.\n",
          out);
    print_flags(out, TOKEN_FLAGS);
    print_flags(out, REPLAY_FLAGS);
}
