/* Gamebryo's rules: the point and the two normals that each pair of convex shapes reports. */
#ifndef CORE_GAMEBRYO_RULES_H
#define CORE_GAMEBRYO_RULES_H

#include "core/shape/convex.h"

/* One of two shapes, as it stands at the moment of contact. */
typedef struct party {
    convex shape;
    double speed;
    col_vec contact; /* its contact point */
    col_vec normal;  /* out of it: the contact's, until a rule says otherwise */
} party;

/* Coordinates are counted from a point nearby, so that short vectors keep their digits. */
typedef struct scene {
    party a, b;
    col_vec origin; /* where that point is in the world */
    bool moving;    /* they have a relative velocity */
    double band;    /* the touching band here */
    double noise;   /* a vector no longer than this is zero but for rounding */
} scene;

/* Gives the point, and sets each party's normal. */
col_vec apply_rules(scene *meeting);

#endif
