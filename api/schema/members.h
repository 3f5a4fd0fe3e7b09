/*
 * Members that are only a value in a struct. One row reads, checks and writes each. A new one is a
 * field in collide.h, a row here, and its schema in api/openapi.json.
 */
#ifndef API_SCHEMA_MEMBERS_H
#define API_SCHEMA_MEMBERS_H

#include "api/schema/field.h"

typedef enum member_kind {
    MEMBER_MAGNITUDE,          /* double */
    MEMBER_OPTIONAL_MAGNITUDE, /* double, with a bool that says whether it is set */
    MEMBER_SLOPE,              /* double, in degrees below 90 */
    MEMBER_JUMPS,              /* uint32_t */
    MEMBER_LAUNCH,             /* const col_launch *, which is NULL if it is not set */
    MEMBER_BOOL,
    MEMBER_TURNS,      /* uint8_t, a col_turns */
    MEMBER_VECTOR,     /* col_vec */
    MEMBER_DIRECTION,  /* const col_vec *, which is NULL if it is not set */
    MEMBER_LABEL,      /* const char * */
    MEMBER_LAYER_NAMES /* col_layer_names */
} member_kind;

typedef struct member {
    const char *name;
    member_kind kind;
    uint32_t offset;
    uint32_t is_set_offset; /* of an optional one's bool */
    bool is_needed;         /* it has no default */
    bool is_state;          /* it is stored with a body's pose, and not with its definition */
} member;

/* Of col_mover, and of col_body. Each ends with a row whose name is NULL. */
extern const member MOVER_MEMBERS[];
extern const member BODY_MEMBERS[];

enum { MAX_MEMBERS = 48 };

/* Fills `names` with the table's, then those of `more`, which may be NULL, and then a NULL. */
void list_members(const member *table, const char *const *more, const char *names[MAX_MEMBERS + 1]);

/*
 * Patches a struct: a member that `object` leaves out stays, and null takes it from `defaults`.
 * If the struct `is_new`, those that are needed must be given.
 */
bool read_members(field object, const member *table, const void *defaults, bool is_new,
                  void *patched);

/* A pad's `launch`, or a `push`. `value` is given. */
bool read_launch(field value, col_launch *launch);

typedef enum absence { ABSENT_LEFT_OUT, ABSENT_AS_NULL } absence;

typedef struct member_writer {
    value_writer *out;
    int dimensions;
    absence absent;
} member_writer;

void write_absent(member_writer to, const char *key);
void write_layer_names(value_writer *out, const char *key, const col_layer_names *layers);

/* Adds those that are state, or else the others, to an object that is open. */
void write_members(member_writer to, const member *table, bool state, const void *source);

#endif
