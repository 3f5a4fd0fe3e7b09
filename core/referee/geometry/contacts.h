/* What a character's shape touches or overlaps where it stands, and how far it is from leaving. */
#ifndef CORE_REFEREE_GEOMETRY_CONTACTS_H
#define CORE_REFEREE_GEOMETRY_CONTACTS_H

#include "core/referee/geometry/character.h"

typedef struct contact {
    double distance; /* below zero if they overlap */
    col_vec point, normal;
    const obstacle *met; /* lasts only for the visit */
} contact;

/* A search begins a larger struct of the caller's, to which `visit` casts it back. */
typedef struct contact_search {
    obstacle_search base;
    void (*visit)(struct contact_search *search, const contact *found);
    convex shape;
    const character *carried; /* the one whose `one_way` ground is visited too, or NULL */
    col_vec position;         /* of that */
} contact_search;

/*
 * Visits each obstacle that is nearer to `shape` than `within`, which may be below zero. It leaves
 * out those that are `one_way`, as nothing is sunk in them.
 */
void contacts_visit(surroundings *near, const convex *shape, double within, contact_search *search);

/* The same, with the `one_way` ones that would carry the character at `position`. */
void contacts_visit_ground(const character *self, col_vec position, const convex *shape,
                           double within, contact_search *search);

/* The deepest overlap with any one obstacle; 0 if there is none deeper than `least`. */
double contacts_depth(surroundings *near, const convex *shape, double least);

typedef struct deepest_contact {
    double depth;
    col_vec normal;
} deepest_contact;

/* The same among those that contacts_visit_ground visits, with its normal. */
deepest_contact contacts_deepest_ground(const character *self, col_vec position,
                                        const convex *shape, double least);

/* The same as one visit would give, for any distance. */
contact obstacle_contact(surroundings *near, const obstacle *met, const convex *shape);

/* Whether the shape is deeper in it than `least`. */
bool obstacle_overlaps(surroundings *near, const obstacle *met, const convex *shape, double least);

/*
 * How far along a unit direction a shape must go to have left an obstacle for good. It is 0 if the
 * obstacle is not on that line or is behind, and INFINITY if it has no end that way.
 */
double obstacle_exit(surroundings *near, const obstacle *met, const convex *shape,
                     col_vec direction);

/* The same for whatever it overlaps, and whatever that takes it into; INFINITY beyond `most`. */
double contacts_exit(surroundings *near, const convex *shape, col_vec direction, double most);

#endif
