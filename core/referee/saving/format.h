/*
 * A saved mover is a byte of version, some records, and SAVED_END. A record is a byte of kind and
 * the values that are listed here. Numbers are little-endian doubles, and a vector is three.
 *
 * Stores keep these bytes, so a kind never changes its number or its values. Add a new one.
 */
#ifndef CORE_REFEREE_SAVING_FORMAT_H
#define CORE_REFEREE_SAVING_FORMAT_H

enum {
    SAVED_VERSION = 1,
    LONGEST_SAVED_ID = 255 /* its length is one byte */
};

/* Far above a valid speed times a valid time, and far below where a square would overflow. */
#define LARGEST_SAVED_AMOUNT 1e30

typedef enum saved_kind {
    SAVED_END = 0,
    SAVED_JUMP = 1,     /* an arc: apex, falls_at, least_fall, spare */
    SAVED_BOUNCE = 2,   /* an arc */
    SAVED_RAMP = 3,     /* ramp_speed */
    SAVED_STEEP = 4,    /* downhill */
    SAVED_DISTANCE = 5, /* refilled, distance */
    SAVED_HELP = 6,     /* a credit: a byte for its place, displacement, speed, expires, seconds */
    SAVED_MOMENTUM = 7, /* velocity, an arc */
    SAVED_SEEN_AT = 8,  /* the time */
    /* The carrier's id, position, rotation and 64-bit epoch; height, rise_speed, a byte underfoot
     */
    SAVED_RIDE = 9,
    SAVED_TAKE_OFF = 10, /* twice a position, ceiling and at; time, a byte under_way */
    SAVED_WAY_OUT = 11,  /* direction, length */
    /* An arc, slides_from (the greatest number for none), two 64-bit counts of jumps, a byte
       climbed */
    SAVED_FLIGHT = 12,
    SAVED_HOLDS = 13, /* bytes on_wall and in_zone; settled_at, footing, limit, time, climb_speed */
    SAVED_PAD = 14,   /* after a pad's credit: a byte for its place among those, velocity, time */
    /* After a credit: a byte for its place, heading times length, a byte is_of_lift */
    SAVED_DEFLECTION = 15,
    SAVED_PUSHED_RUN = 16, /* heading times lent, aside, ahead */
    SAVED_LAUNCH = 17      /* launched_until */
} saved_kind;

#endif
