/* Reads the flags' values that name things: an address, hosts, origins, worlds and layers. */
#include "api/wire/text.h"
#include "server/authority.h"
#include "server/options/options.h"
#include "server/options/values.h"

#include <string.h>
#include <strings.h>

static bool read_address(const char *text, void *member) {
    listen_address *address = member;
    authority parsed;
    if (!authority_parse(text, &parsed) || parsed.port == NO_PORT) {
        return false;
    }
    snprintf(address->host, sizeof address->host, "%s", parsed.host);
    address->port = (unsigned)parsed.port;
    return true;
}

static void show_address(const void *member, char *text, size_t size) {
    const listen_address *address = member;
    snprintf(text, size, "%s:%u", address->host, address->port);
}

/* Checks one name of a list, and rewrites it in the form that requests are compared with. */
typedef bool name_cleaner(char name[LONGEST_NAME]);

static bool read_list(const char *text, name_list *list, const char *separators,
                      name_cleaner *clean) {
    do {
        size_t length = strcspn(text, separators);
        if (list->count == LONGEST_NAME_LIST || length >= LONGEST_NAME) {
            return false;
        }
        char *name = list->names[list->count++];
        snprintf(name, LONGEST_NAME, "%.*s", (int)length, text);
        if (!clean(name)) {
            return false;
        }
        text += length + strspn(text + length, ", ");
    } while (*text);
    return true;
}

static bool clean_host(char name[LONGEST_NAME]) {
    authority parsed;
    if (!authority_parse(name, &parsed)) {
        return strcmp(name, "*") == 0;
    }
    snprintf(name, LONGEST_NAME, "%s", parsed.host);
    return true;
}

/* Browsers send an origin with neither a closing slash nor its scheme's usual port. */
static bool clean_origin(char name[LONGEST_NAME]) {
    const char *host = authority_of_origin(name);
    if (!host) {
        return strcmp(name, "*") == 0;
    }
    char *last = name + strlen(name) - 1;
    if (*last == '/') {
        *last = '\0';
    }
    authority parsed;
    if (host > last || !authority_parse(host, &parsed)) {
        return false;
    }
    if ((parsed.port == 80 && strncasecmp(name, "http:", 5) == 0) ||
        (parsed.port == 443 && strncasecmp(name, "https:", 6) == 0)) {
        *strrchr(name, ':') = '\0';
    }
    return true;
}

static bool read_hosts(const char *text, void *member) {
    return read_list(text, member, ", ", clean_host);
}

static bool read_origins(const char *text, void *member) {
    return read_list(text, member, ", ", clean_origin);
}

static bool clean_world(char name[LONGEST_NAME]) {
    return is_valid_name(name, strlen(name));
}

static bool clean_layer(char name[LONGEST_NAME]) {
    return is_valid_label(name, strlen(name));
}

static bool read_worlds(const char *text, void *member) {
    return read_list(text, member, ", ", clean_world);
}

/* A layer's name may hold a space. */
static bool read_layers(const char *text, void *member) {
    return read_list(text, member, ",", clean_layer);
}

const value_kind VALUE_ADDRESS = {"HOST:PORT, such as 127.0.0.1:8080, 0.0.0.0:8080 or [::1]:8080",
                                  read_address, show_address};
const value_kind VALUE_HOSTS = {"up to 32 host names such as collided.internal, or *", read_hosts,
                                NULL};
const value_kind VALUE_ORIGINS = {"up to 32 origins such as https://game.example.com, or *",
                                  read_origins, NULL};
const value_kind VALUE_WORLDS = {"up to 32 names, each " NAME_RULE, read_worlds, NULL};
const value_kind VALUE_LAYERS = {"up to 32 names, each " LABEL_RULE, read_layers, NULL};
