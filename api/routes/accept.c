/* A wildcard counts for nothing, since JSON is what any other header gets. */
#include "api/routes/accept.h"

#include <stdlib.h>
#include <string.h>

const char *media_type_of(wire_format format) {
    return format == FORMAT_MSGPACK ? "application/msgpack" : "application/json";
}

/* 0 for a type that is not named. */
static double quality_of(const char *accept, wire_format format) {
    const char *type = media_type_of(format);
    const char *named = strcasestr(accept, type);
    if (!named) {
        return 0;
    }
    const char *after = named + strlen(type);
    if (*after != '\0' && !strchr(",; \t", *after)) {
        return 0;
    }
    const char *quality = strcasestr(after, "q=");
    return quality && quality < strchrnul(after, ',') ? strtod(quality + strlen("q="), NULL) : 1;
}

wire_format accepted_format(const char *accept) {
    if (!accept) {
        return FORMAT_JSON;
    }
    double packed = quality_of(accept, FORMAT_MSGPACK);
    return packed > 0 && packed >= quality_of(accept, FORMAT_JSON) ? FORMAT_MSGPACK : FORMAT_JSON;
}
