/*
 * The air rule: how high a mover can be by now. It is pure arithmetic over the events of its path,
 * and nothing else grants height. A new way to gain some is a new event, here or in abilities.h.
 */
#ifndef CORE_REFEREE_LEDGER_ALTITUDE_H
#define CORE_REFEREE_LEDGER_ALTITUDE_H

#include "core/referee/ledger/flights.h"
#include "core/referee/ledger/past_footings.h"

#include <string.h>

/* Footing in `climb` zones, as it was at `time`. */
typedef struct ascent {
    double footing;
    double limit; /* the highest that it could have been */
    double time;
} ascent;

/* What held the mover at the latest point, other than ground. */
typedef struct handholds {
    bool on_wall, in_zone;
    ascent climb; /* counts while there is a flight that has `climbed` */
} handholds;

typedef struct altitude {
    /* Footing at the latest point. It may go on almost to the next, so that far is not counted. */
    bool has_latest;
    arc latest;
    double highest;             /* that the arcs have allowed, from the end of the last move on */
    double settled_at, crossed; /* the time of that end, and the least seconds of travel since */
    /* The footing at the point before, for telling how fast it rises along a slope. */
    double footing_height, ramp_speed;
    /* How high steep ground held it at the latest point and the one before; or -INFINITY. */
    double held_at, held_before;
    double launched_until; /* when every push and pad has passed its apex, or -INFINITY */
    double descent; /* how far its latest claims have come down, up to what tells a landing */
    arcs jumps;
    arcs bounces; /* off the banks that it has touched; no bank adds to one of these */
    flights further;
    past_footings footings;
    handholds holds; /* means nothing while there are no flights */
} altitude;

/* Call it before anything that may add the first flight. */
static inline void altitude_open_flights(altitude *air) {
    if (air->further.count == 0) {
        air->holds = (handholds){0};
    }
}

void altitude_copy_flights(altitude *copy, const altitude *air);

static inline void altitude_copy(altitude *copy, const altitude *air) {
    memcpy(copy, air, offsetof(altitude, jumps));
    arcs_copy(&copy->jumps, &air->jumps);
    arcs_copy(&copy->bounces, &air->bounces);
    past_footings_copy(&copy->footings, &air->footings);
    copy->further.count = 0;
    if (air->further.count > 0) {
        altitude_copy_flights(copy, air);
    }
}

static inline bool altitude_is_in_zone(const altitude *air) {
    return air->further.count > 0 && air->holds.in_zone;
}

/* The most that it has been allowed from the end of the last move on. */
static inline double altitude_highest(const altitude *air) {
    return air->further.count > 0 ? greater(air->highest, air->further.reach) : air->highest;
}

/* Ground that a mover can jump from. */
typedef struct foothold {
    double height;     /* at which it would stand there */
    double top;        /* the same, right over the point that it touches */
    double lift_speed; /* at which the ground itself rises */
    double ramp_speed; /* at which its slope would raise the mover, at the pace that it had */
} foothold;

/* The server put the mover here, so a jump from here is legal if nothing else makes it so. */
void altitude_trust(altitude *air, const rules *rule, col_vec position);
/* The same, and all earlier jumps are void. */
void altitude_restart(altitude *air, const rules *rule, col_vec position);

/* It has reached the next point of its path, which takes at least `seconds`. */
void altitude_advance(altitude *air, const rules *rule, double seconds);

/* What there is at that point. */
void altitude_footing(altitude *air, const rules *rule, foothold ground);
void altitude_no_footing(altitude *air);
void altitude_steep(altitude *air, const rules *rule, double height, bool is_bank);

/* The ground that it had at the end of its last move, as that is now. */
void altitude_resume(altitude *air, const rules *rule, double height, double lift_speed);
/* The same for steep ground, which it may have held on to ever since. */
void altitude_cling(altitude *air, const rules *rule, double height);
/* Ground that it may have left `ago` seconds back, and at least `seconds` of running away. */
void altitude_earlier_footing(altitude *air, const rules *rule, foothold ground, double ago,
                              double seconds);
/* A push upward, from as high as the mover could be. */
void altitude_launch(altitude *air, const rules *rule, double height, double speed);

/* The same from a pad, which the mover would touch at `height`. It serves as footing does. */
void altitude_pad(altitude *air, const rules *rule, double height, double speed);

/* The point of the mover that heights are taken at has moved up within its shape. */
void altitude_shift(altitude *air, double rise);

/* Both are INFINITY for a mover that does not fall. No point of a path may be above the first. */
double altitude_path_limit(const altitude *air, const rules *rule);
double altitude_ceiling(const altitude *air, const rules *rule);

/* The ceiling of a mover that falls, without its flights. */
double altitude_plain_ceiling(const altitude *air, const rules *rule);

/* How far a height is above that ceiling; 0 if it is not. */
double altitude_excess(const altitude *air, const rules *rule, double height);

/* A move has ended. */
void altitude_settle(altitude *air, const rules *rule);

#endif
