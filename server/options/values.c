/* Reads and shows flags' values: switches, text, numbers, log levels and scopes. */
#include "server/options/values.h"

#include "api/access/grant.h"
#include "server/log_line.h"
#include "server/replay/overrides.h"

#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

typedef struct unit {
    const char *name;
    double size;
} unit;

/* Largest first, and each size's usual spelling before its others. */
static const unit BYTE_UNITS[] = {
    {"GiB", 0x1p30}, {"Gi", 0x1p30}, {"G", 0x1p30}, {"GB", 1e9},     {"MiB", 0x1p20},
    {"Mi", 0x1p20},  {"M", 0x1p20},  {"MB", 1e6},   {"KiB", 0x1p10}, {"Ki", 0x1p10},
    {"K", 0x1p10},   {"kB", 1e3},    {"", 1},       {"B", 1},        {0}};
static const unit TIME_UNITS[] = {{"", 1}, {"s", 1}, {"ms", 1e-3}, {"m", 60}, {"h", 3600}, {0}};
static const unit NO_UNITS[] = {{"", 1}, {0}};

/* A number times its unit, or -1. */
static double quantity(const char *text, const unit *units) {
    if (!isdigit((unsigned char)text[0]) && text[0] != '.') {
        return -1;
    }
    char *suffix = NULL;
    double number = strtod(text, &suffix);
    suffix += *suffix == ' ';
    for (; units->name; units++) {
        if (strcasecmp(suffix, units->name) == 0) {
            return number * units->size;
        }
    }
    return -1;
}

static bool read_switch(const char *text, void *member) {
    static const char *const WORDS[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < sizeof WORDS / sizeof *WORDS; i++) {
        if (strcasecmp(text, WORDS[i]) == 0) {
            *(bool *)member = i % 2 == 1;
            return true;
        }
    }
    return false;
}

static bool read_text(const char *text, void *member) {
    *(const char **)member = text;
    return text[0] != '\0';
}

static bool read_whole_number(const char *text, double most, size_t *member) {
    double number = quantity(text, NO_UNITS);
    if (number < 1 || number > most) {
        return false;
    }
    *member = (size_t)number;
    return (double)*member == number;
}

static bool read_count(const char *text, void *member) {
    return read_whole_number(text, 1e9, member);
}

static bool read_threads(const char *text, void *member) {
    return read_whole_number(text, 1024, member);
}

static void show_count(const void *member, char *text, size_t size) {
    snprintf(text, size, "%zu", *(const size_t *)member);
}

static bool read_bytes(const char *text, void *member) {
    double bytes = quantity(text, BYTE_UNITS);
    /* Sizes are added to one another and multiplied by small factors, and must not overflow. */
    if (bytes < 1 || bytes > (double)(SIZE_MAX >> 8)) {
        return false;
    }
    *(size_t *)member = (size_t)bytes;
    return true;
}

static void show_bytes(const void *member, char *text, size_t size) {
    size_t bytes = *(const size_t *)member;
    const unit *largest = BYTE_UNITS;
    while (bytes % (size_t)largest->size != 0) {
        largest++;
    }
    snprintf(text, size, "%zu%s", bytes / (size_t)largest->size, largest->name);
}

static bool read_seconds(const char *text, void *member) {
    double seconds = quantity(text, TIME_UNITS);
    *(double *)member = seconds;
    return seconds > 0 && seconds <= 24 * 3600;
}

static void show_seconds(const void *member, char *text, size_t size) {
    snprintf(text, size, "%g", *(const double *)member);
}

/* A world's clock may start anywhere. */
static bool read_moment(const char *text, void *member) {
    bool is_negative = text[0] == '-';
    double seconds = quantity(text + is_negative, TIME_UNITS);
    *(double *)member = is_negative ? -seconds : seconds;
    return seconds >= 0;
}

static bool read_override(const char *text, void *member) {
    return overrides_read(member, text);
}

static bool read_level(const char *text, void *member) {
    for (log_level level = 0; level < LOG_LEVEL_COUNT; level++) {
        if (strcasecmp(text, LOG_LEVEL_NAMES[level]) == 0) {
            *(log_level *)member = level;
            return true;
        }
    }
    return false;
}

static void show_level(const void *member, char *text, size_t size) {
    snprintf(text, size, "%s", LOG_LEVEL_NAMES[*(const log_level *)member]);
}

static bool read_scope(const char *text, void *member) {
    api_scope *scope = member;
    *scope = scope_named(text);
    return *scope != SCOPE_NONE;
}

const value_kind VALUE_SWITCH = {"true or false", read_switch, NULL};
const value_kind VALUE_TEXT = {"some text", read_text, NULL};
const value_kind VALUE_COUNT = {"a whole number from 1 to 1000000000", read_count, show_count};
const value_kind VALUE_THREADS = {"a whole number from 1 to 1024", read_threads, show_count};
const value_kind VALUE_BYTES = {"a size such as 65536, 512KiB or 1.5GiB", read_bytes, show_bytes};
const value_kind VALUE_SECONDS = {"a time above zero and up to a day, such as 30, 250ms or 2m",
                                  read_seconds, show_seconds};
const value_kind VALUE_MOMENT = {"a time on the world's clock, such as 612.5 or 10m", read_moment,
                                 NULL};
const value_kind VALUE_OVERRIDE = {"a mover's member and its value, such as max_speed=6.5",
                                   read_override, NULL};
const value_kind VALUE_LEVEL = {"debug, info, warning or error", read_level, show_level};
const value_kind VALUE_SCOPE = {"query, read or write", read_scope, NULL};
