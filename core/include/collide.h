/*
 * libcollide: exact collision queries in 2D and 3D, worlds with a past, and a referee for
 * players' moves and shots. docs/library.md is the guide.
 *
 * - The library does no I/O, starts no thread and has no mutable global. Any number of threads
 *   may call functions that take a const world at once; one that changes a world needs it alone.
 * - Lengths are in a unit of your choice. The defaults suit metres: see `units_per_metre`. Times
 *   are in seconds, speeds in lengths a second, and angles in radians unless they say otherwise.
 * - Points and directions are in the world's frame unless they say otherwise. In a pair query,
 *   that is the frame of the shapes' poses.
 * - 2D lies in the plane z = 0 and turns about +Z.
 * - Every normal is unit and points out of `b`, the target or the body met.
 * - Start each struct from its constructor, its `default` function or zero. A value in brackets
 *   after a member is what that function gives it, where that is not zero. `reserved` members
 *   are room for later releases: leave them zero. Enum values never change, but more may come.
 * - A function that fails changes nothing, and its results mean nothing.
 */
#ifndef COLLIDE_H
#define COLLIDE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

#define COL_VERSION "1.1.0"
#define COL_MAX_COORDINATE 1e9    /* the greatest size of a coordinate, length, speed or duration */
#define COL_MAX_LAYERS 64         /* names of layers in one world */
#define COL_MAX_WAYPOINTS 32      /* places in a claim's `via` */
#define COL_MAX_BOUNCES 64        /* of one projectile in one query */
#define COL_MAX_JUMPS 1000000000  /* each of a mover's `air_jumps` and `wall_jumps` */
#define COL_MAX_SAVED_MOVER 4096  /* bytes that col_world_save_mover writes */
#define COL_ALL_LAYERS UINT64_MAX /* the mask of every layer */

/* ---- Basics ---------------------------------------------------------------------------- */

/* How a call ended. */
typedef enum col_status {
    COL_OK = 0,
    COL_INVALID = 1,          /* a value that is not finite, too large, negative or of no length */
    COL_NO_MEMORY = 2,        /* an allocation failed */
    COL_TOO_COMPLEX = 3,      /* the work allowance ran out, or a limit on size was passed */
    COL_NOT_FOUND = 4,        /* no such body, at the time asked about */
    COL_OUTSIDE_HISTORY = 5,  /* the time asked about is not in the past that the world keeps */
    COL_TOO_MANY_LAYERS = 6,  /* the world would have more than COL_MAX_LAYERS */
    COL_CONCAVE = 7,          /* an outline crosses itself, or a mover is not convex and bounded */
    COL_MIXED_DIMENSIONS = 8, /* a 2D shape was given with a 3D shape or world, or the reverse */
    COL_UNSUPPORTED = 9,      /* the call does not take this kind of shape */
    COL_CONFLICT = 10,        /* time or tick going back, or a call out of its order */
    COL_NOT_A_MOVER = 11,     /* the body has no `mover` */
    COL_CANNOT_TURN = 12      /* a claim has a turn that the mover's `turns` does not allow */
} col_status;

/* A few words of English, in static storage. */
const char *col_status_text(col_status status);

/* A point, a direction or a velocity. In 2D, z is 0. */
typedef struct col_vec {
    double x, y, z;
} col_vec;

/* A rotation, as a quaternion whose real part is w. No rotation is {0, 0, 0, 1}. */
typedef struct col_quat {
    double x, y, z, w;
} col_quat;

/* The rotation must be of unit length: see col_quat_normalize. */
typedef struct col_pose {
    col_vec position;  /* where the shape's origin lies */
    col_quat rotation; /* about that origin */
} col_pose;

/* Both fail for zero length, and leave a value that is already unit as it is. */
col_status col_vec_normalize(col_vec *vector);
col_status col_quat_normalize(col_quat *rotation);
/* The 2D rotation by `angle` radians, counter-clockwise. */
col_quat col_quat_from_angle(double angle);

/*
 * An allowance of work, in units of very roughly 20 ns. Queries count `remaining` down. When it
 * is spent they call `refill`, which may raise it and return true; otherwise they stop with
 * COL_TOO_COMPLEX. A NULL col_work sets no limit.
 */
typedef struct col_work {
    int64_t remaining;                     /* units of work that are left */
    bool (*refill)(struct col_work *work); /* or NULL */
    void *context;                         /* the caller's own, for `refill` */
} col_work;

/*
 * Lists of results are the caller's. Start one zeroed and reuse it at will: each query replaces
 * its content. `items` holds `count` results, and has room for `capacity`. Give `items` to col_free
 * at the end.
 */
void col_free(void *items);

/* ---- Shapes ---------------------------------------------------------------------------- */

typedef struct col_hull col_hull;
typedef struct col_mesh col_mesh;
typedef struct col_compound col_compound;
typedef struct col_heightfield col_heightfield;
typedef struct col_concave_polygon col_concave_polygon;
typedef struct col_polyline col_polyline;
typedef struct col_tiles col_tiles;

/* Each says which members of col_shape it uses. */
typedef enum col_shape_type {
    COL_POINT = 0,            /* none: it lies at its pose's position */
    COL_SPHERE = 1,           /* radius; in 2D a circle */
    COL_BOX = 2,              /* half_extents; in 2D a rectangle */
    COL_OBB = 3,              /* a box with other normals in col_intersect */
    COL_AABB = 4,             /* corners */
    COL_CAPSULE = 5,          /* two points, radius */
    COL_LOZENGE = 6,          /* half_extents x and y, radius; 3D only */
    COL_SEGMENT = 7,          /* two points */
    COL_LINE = 8,             /* two points; 2D only, for col_collide and col_intersect_2d */
    COL_TRIANGLE = 9,         /* three points */
    COL_HULL = 10,            /* hull; in 2D a polygon */
    COL_HALFSPACE = 11,       /* plane: solid where unit(normal) . x <= offset */
    COL_MESH = 12,            /* mesh; 3D only */
    COL_COMPOUND = 13,        /* compound */
    COL_CYLINDER = 14,        /* round; 3D only */
    COL_CONE = 15,            /* round; 3D only */
    COL_CONCAVE_POLYGON = 16, /* concave_polygon; 2D only */
    COL_POLYLINE = 17,        /* polyline; 2D only */
    COL_TILES = 18,           /* tiles; 2D only */
    COL_HEIGHTFIELD = 19      /* heightfield; 3D only */
} col_shape_type;

/* A plain value. It borrows what a `create` function made: see col_shape_retain. */
typedef struct col_shape {
    col_shape_type type; /* chooses the member of `as` */
    int dimensions;      /* 2 or 3 */
    col_pose pose;       /* places the shape, which `as` gives in its own frame */
    double radius;       /* of a sphere, capsule or lozenge; 0 for any other */
    union {
        col_vec half_extents; /* half of the length along each axis */
        col_vec points[3];    /* ends or corners */
        struct {
            col_vec min, max; /* opposite corners */
        } corners;
        struct {
            col_vec normal; /* out of the solid; of any length but zero */
            double offset;  /* how far the surface lies from the origin, along `normal` */
        } plane;
        struct {
            double radius, height; /* along Y and centred; a cone's tip is at the top */
        } round;
        col_hull *hull;
        col_mesh *mesh;
        col_compound *compound;
        col_heightfield *heightfield;
        col_concave_polygon *concave_polygon;
        col_polyline *polyline;
        col_tiles *tiles;
        struct {
            void *geometry; /* `mesh` or `heightfield` */
            col_vec scale;  /* set by col_scaled_create; all zero for none */
        } scaled;
        struct {
            double skipped[4];     /* where `compound` and `scaled` lie */
            const void *from, *to; /* the library's own: see col_world_shape */
            double share;          /* how far it is from one set of poses to the other */
        } posed;
        double reserved[11];
    } as;
} col_shape;

/* These give 3D shapes. All but the point have their frame at the origin: set `pose` to move it. */
col_shape col_point(col_vec position);
col_shape col_sphere(double radius);
col_shape col_box(col_vec half_extents);
col_shape col_obb(col_vec half_extents);
col_shape col_aabb(col_vec min, col_vec max);
col_shape col_capsule(col_vec start, col_vec end, double radius);
col_shape col_lozenge(double half_width, double half_height, double radius);
col_shape col_cylinder(double radius, double height);
col_shape col_cone(double radius, double height);
col_shape col_segment(col_vec start, col_vec end);
col_shape col_triangle(col_vec first, col_vec second, col_vec third);
col_shape col_halfspace(col_vec normal, double offset);
/* The 2D kin of one of the above: col_2d(col_sphere(1)) is a circle. */
col_shape col_2d(col_shape shape);
/* The endless 2D line through two points. */
col_shape col_line(col_vec first, col_vec second);

/*
 * Each `create` function of shapes copies its input, and the caller owes the shape one
 * col_shape_release. This one gives the 3D convex hull of points in any order.
 */
col_status col_hull_create(const col_vec *points, size_t count, col_shape *shape);
/*
 * An outline in either winding, closed or not. It gives a COL_HULL if it is convex, and else a
 * COL_CONCAVE_POLYGON; the status is COL_CONCAVE if it crosses itself.
 */
col_status col_polygon_create(const col_vec *points, size_t count, col_shape *shape);
/* The same within an allowance, as a long concave outline can be slow to cut into pieces. */
col_status col_polygon_create_within(const col_vec *points, size_t count, col_work *work,
                                     col_shape *shape);
/* An open chain of segments through two points or more. */
col_status col_polyline_create(const col_vec *points, size_t count, col_work *work,
                               col_shape *shape);
/* `solid` holds row after row. Cell (column, row) begins at (column * width, row * height). */
col_status col_tiles_create(const bool *solid, size_t columns, size_t rows, double width,
                            double height, col_work *work, col_shape *shape);

/* Where a heightfield's samples lie: (column * spacing_x, height, row * spacing_z). */
typedef struct col_grid {
    size_t columns, rows;        /* of samples; at least two of each */
    double spacing_x, spacing_z; /* the lengths between columns, and between rows */
} col_grid;

/* `heights` holds row after row. A NaN removes the triangles that use it. */
col_status col_heightfield_create(const col_grid *grid, const double *heights, col_work *work,
                                  col_shape *shape);
/* The same from a heightmap, kept at two bytes a sample: 0 lies at height 0, and 65535 at `top`. */
col_status col_heightmap_create(const col_grid *grid, const uint16_t *samples, double top,
                                col_work *work, col_shape *shape);
/* `indices` holds three vertex numbers for each triangle. */
col_status col_mesh_create(const col_vec *vertices, size_t vertex_count, const uint32_t *indices,
                           size_t triangle_count, col_work *work, col_shape *shape);
/* Parts may be anything but lines and compounds. `names`, and any name in it, may be NULL. */
col_status col_compound_create(const col_shape *parts, const char *const *names, size_t count,
                               col_shape *shape);
/* How many parts it was made with. */
size_t col_compound_part_count(const col_compound *compound);
/*
 * A mesh, heightfield or 3D hull, scaled along its own axes. No factor is zero, and a negative one
 * mirrors. A mesh or heightfield is shared with `original`, not copied.
 */
col_status col_scaled_create(const col_shape *original, col_vec scale, col_shape *shape);

/*
 * Count the holders of what a `create` function made, from any thread. The last release frees it.
 * Other shapes need neither call.
 */
void col_shape_retain(const col_shape *shape);
void col_shape_release(const col_shape *shape);

/* The bytes of what a `create` function made, with its parts but for shared ones; otherwise 0. */
size_t col_shape_memory(const col_shape *shape);
/*
 * Says that the caller counts this mesh's memory itself, so that worlds and compounds leave it out
 * of theirs. Call it before the mesh is first used.
 */
void col_mesh_mark_shared(col_mesh *mesh);
void col_heightfield_mark_shared(col_heightfield *heightfield);
/*
 * Gives a mesh the caller's own data, such as its triangles' names, for col_piece_mesh_data. Call
 * it once, before the mesh is first used. `release`, or NULL, gets the data when the last holder
 * lets go.
 */
col_status col_mesh_set_data(col_mesh *mesh, void *data, void (*release)(void *data));

/* Pair queries trust their shapes: check those that come from outside. Worlds do so themselves. */
col_status col_shape_check(const col_shape *shape);

/* What col_mesh_describe tells. Places are in the mesh's own frame, before any scale. */
typedef struct col_mesh_info {
    size_t vertex_count;   /* as they were given, used or not */
    size_t triangle_count; /* with those that have no area */
    col_vec min, max;      /* the bounds of the vertices that triangles use */
    size_t bytes;          /* all memory held, geometry included */
    uint64_t reserved[4];
} col_mesh_info;

col_mesh_info col_mesh_describe(const col_mesh *mesh);
/* Writes vertex_count vertices and 3 * triangle_count indices, as they were given. */
void col_mesh_geometry(const col_mesh *mesh, col_vec *vertices, uint32_t *indices);

/* What col_heightfield_describe tells, in its own frame and before any scale. */
typedef struct col_heightfield_info {
    col_grid grid;         /* as it was given */
    size_t triangle_count; /* without those that are removed */
    col_vec min, max;      /* the bounds of those triangles */
    size_t bytes;          /* all memory held */
    bool is_heightmap;     /* col_heightmap_create made it */
    double top;            /* if so, the height of the sample 65535 */
    uint64_t reserved[4];
} col_heightfield_info;

col_heightfield_info col_heightfield_describe(const col_heightfield *heightfield);
/* Each writes one row, as it was given. The second is only for a heightmap. */
void col_heightfield_row(const col_heightfield *heightfield, size_t row, double *heights);
void col_heightmap_row(const col_heightfield *heightfield, size_t row, uint16_t *samples);

/* ---- Pair queries ---------------------------------------------------------------------- */

/* What was met. The texts last until the world changes or the compound is released. */
typedef struct col_piece {
    const char *body; /* the body's id; NULL outside a world */
    const char *part; /* the name of a compound's part; else NULL, or "" for a mesh with data */
    /* A triangle's or a segment's number, or a cell of tiles (see col_piece_cell); otherwise -1. */
    int64_t triangle;
} col_piece;

/* The data of the mesh that a query met, wherever and whenever that stood; or NULL. */
void *col_piece_mesh_data(const col_piece *piece);
/* Whether what was met is a cell of tiles, and if so which. */
bool col_piece_cell(const col_piece *piece, size_t *column, size_t *row);

/* Shapes that only touch do not overlap, unless both lack volume (in 2D, area). */
typedef struct col_collision {
    bool overlap;  /* they reach into each other */
    bool touching; /* their distance is within 1e-9 of zero, or within their rounding */
    uint8_t reserved[6];
} col_collision;

/* How two shapes lie. point_a = point_b + distance * normal. */
typedef struct col_contact_result {
    bool overlap;    /* as in col_collision */
    bool touching;   /* as in col_collision */
    bool endless;    /* two halfspaces overlap without end: no distance, normal or points */
    double distance; /* the gap, or minus the length of the shortest move that parts them */
    col_vec normal;  /* the direction in which to move `a` away from `b` */
    col_vec point_a, point_b; /* on each shape: the nearest points, or the deepest */
    col_piece piece;          /* of `b` */
    uint64_t reserved[2];
} col_contact_result;

/* The first touch that would go on into overlap. Without `hit`, the rest means nothing. */
typedef struct col_sweep_hit {
    bool hit; /* sliding along a surface, leaving it or stopping just at it is no hit */
    bool started_overlapping; /* then `fraction` is 0 */
    bool endless;             /* as in col_contact_result: no point or normal */
    double fraction;          /* 0 to 1: how much of the motion is done at the touch */
    col_vec point, normal;    /* where they touch at that moment, and the normal of `b` there */
    col_piece piece;          /* of `b` */
    uint64_t reserved[2];
} col_sweep_hit;

/* A half-line, or its first `max_distance`. */
typedef struct col_ray {
    col_vec origin;      /* where it starts */
    col_vec direction;   /* unit: see col_vec_normalize */
    double max_distance; /* a length; INFINITY for no limit */
} col_ray;

/* Where a ray first meets something. Without `hit`, the rest means nothing. */
typedef struct col_ray_hit {
    bool hit;    /* a graze is a hit */
    bool inside; /* it began within a solid: `distance` is 0, and `normal` is the ray reversed */
    bool back;   /* it met a triangle where its corners run clockwise, before any mirroring */
    double distance;       /* the length from the ray's origin to `point` */
    double exit_distance;  /* where it leaves for good, or INFINITY; only in lists of all hits */
    col_vec point, normal; /* on the surface; a triangle's normal is on the ray's side */
    col_piece piece;       /* of the target */
    uint64_t reserved[2];
} col_ray_hit;

/* Whether two shapes overlap or touch. It is quicker than col_contact. */
col_status col_collide(const col_shape *a, const col_shape *b, col_work *work,
                       col_collision *result);
/* The gap or depth between two shapes, with a normal and a point on each. */
col_status col_contact(const col_shape *a, const col_shape *b, col_work *work,
                       col_contact_result *result);
/* Each motion is a displacement along a straight line, with no turn. A NULL motion is none. */
col_status col_sweep(const col_shape *a, const col_vec *motion_a, const col_shape *b,
                     const col_vec *motion_b, col_work *work, col_sweep_hit *result);
/* The first hit of a ray on a shape. */
col_status col_raycast(const col_shape *target, const col_ray *ray, col_work *work,
                       col_ray_hit *result);
/* Only whether there is a hit, which is quicker to find in a mesh or compound. */
col_status col_raycast_any(const col_shape *target, const col_ray *ray, col_work *work, bool *hit);

/* What two 2D shapes share, and what col_region's `points` then holds. */
typedef enum col_region_kind {
    COL_REGION_EMPTY = 0,    /* no points */
    COL_REGION_POINT = 1,    /* that point */
    COL_REGION_SEGMENT = 2,  /* its ends */
    COL_REGION_POLYGON = 3,  /* its corners, counter-clockwise */
    COL_REGION_CURVED = 4,   /* an area with an arc: the places where the outlines cross */
    COL_REGION_LINE = 5,     /* two points on it */
    COL_REGION_UNBOUNDED = 6 /* a half-line, wedge, strip or halfplane: no points */
} col_region_kind;

/* A list: see col_free. */
typedef struct col_points {
    col_vec *items;
    size_t count, capacity;
} col_points;

/* All that two 2D shapes share. */
typedef struct col_region {
    col_region_kind kind; /* of the region, whatever the shapes were */
    double area;          /* in square lengths; INFINITY for COL_REGION_UNBOUNDED */
    col_vec point;        /* one point of the region, unless it is empty */
    col_points points;    /* see col_region_kind */
    uint64_t reserved[2];
} col_region;

/* The exact common region of two convex 2D shapes. `result->points` is a list. */
col_status col_intersect_2d(const col_shape *a, const col_shape *b, col_work *work,
                            col_region *result);

/* How two shapes move, for col_intersect. */
typedef struct col_approach {
    col_vec velocity_a, velocity_b; /* constant, with no turn */
    double dt;                      /* seconds for which shapes that are apart may run forward */
    double max_backtrack;           /* seconds for which shapes that meet may run backward [1] */
    uint64_t reserved[2];
} col_approach;

/* The first contact of two moving shapes. Without `hit`, the rest means nothing. */
typedef struct col_intersection {
    bool hit;                          /* they touch or overlap now, or will within `dt` */
    double time;                       /* seconds from now; zero or negative if they already meet */
    col_vec point, normal_a, normal_b; /* at that time; each normal points out of its own shape */
    col_piece piece;                   /* of `b` */
    uint64_t reserved[2];
} col_intersection;

/* Both shapes at rest. */
col_approach col_approach_default(void);
/* One point and two normals for two 3D shapes, by the rules of docs/intersect-3d.md. */
col_status col_intersect(const col_shape *a, const col_shape *b, const col_approach *approach,
                         col_work *work, col_intersection *result);

/* ---- Worlds ---------------------------------------------------------------------------- */

typedef struct col_world col_world;

/* A world's settings and its clock. */
typedef struct col_world_options {
    int dimensions;     /* 2 or 3 */
    col_vec gravity;    /* an acceleration; up is its opposite [9.81 m/s^2 along -Y; none in 2D] */
    double time;        /* seconds on the caller's own clock */
    int64_t tick;       /* the number of the latest tick */
    double history;     /* seconds of the past that queries can reach [1] */
    double max_rewind;  /* seconds that a shot or claim may reach back; cut to `history` [0.5] */
    uint64_t max_past;  /* past states of bodies kept, before the oldest go; 0 for no limit */
    uint64_t max_pairs; /* most overlaps in col_world_pairs, or new ones in a tick; 0 for any */
    double units_per_metre; /* multiplies the defaults that are lengths or speeds; 0 is 1 */
    uint64_t reserved[3];
} col_world_options;

/* The range of `units_per_metre`. */
#define COL_MIN_UNITS_PER_METRE 1e-6
#define COL_MAX_UNITS_PER_METRE 1e6

/* For a world in metres. */
col_world_options col_world_options_default(int dimensions);
/* The same for a world that is not in metres. */
col_world_options col_world_options_in_units(int dimensions, double units_per_metre);
/* An empty world, which the caller gives to col_world_destroy. */
col_status col_world_create(const col_world_options *options, col_world **world);
void col_world_destroy(col_world *world);
/* The options that it was made with, at its present time and tick. */
col_world_options col_world_describe(const col_world *world);

/* A choice of layers by name. Unless `listed`, the default of the member that holds it. */
typedef struct col_layer_names {
    bool listed;              /* `names` counts, even if it is empty */
    const char *const *names; /* of layers */
    size_t count;             /* of names */
} col_layer_names;

/* How claims may turn a mover. */
typedef enum col_turns {
    COL_TURNS_NONE = 0,    /* not at all */
    COL_TURNS_UPRIGHT = 1, /* about gravity, to within a degree */
    COL_TURNS_FREE = 2     /* any way */
} col_turns;

/* What the referee allows a body to do. docs/referee.md has the rules. */
typedef struct col_mover {
    double max_speed;   /* across gravity; in any direction if it is `flying` or there is none */
    double burst;       /* seconds of movement that it can save up, to cover uneven delay [0.5] */
    double tolerance;   /* how deep it may lie in things, and how near ground counts [0.08 m] */
    double step_height; /* the highest step that needs no jump [0.4 m] */
    double max_slope;   /* the steepest ground to stand on, in degrees below 90 [50] */
    double jump_height; /* how high one jump takes it above level ground [1.25 m] */
    double max_fall_speed;      /* the fastest that it may fall [60 m/s] */
    bool flying;                /* no limit on height, and no steps or slopes */
    bool enforce;               /* if not, a refused claim is applied all the same [true] */
    col_layer_names blocked_by; /* by default every body but triggers and movers */
    /* The length by which ground must reach under it, as seen from above, to be footing. */
    double min_ledge;
    /* The speed beyond which it is never required to fall, as with air drag or a parachute. */
    double glide_fall_speed;
    bool has_min_ledge;        /* if not, an eighth of its least half-width across gravity */
    bool has_glide_fall_speed; /* if not, `max_fall_speed` */
    bool drop_through;         /* its claims may pass down through `one_way` bodies */
    uint8_t turns;             /* a col_turns */
    bool has_wall_slide_speed; /* if not, walls do not slow its fall */
    uint8_t padding[3];        /* zero */
    /* The speed beyond which it is not required to fall while it touches a wall. */
    double wall_slide_speed;
    /* Further jumps between one footing and the next: from anywhere, and from beside a wall. */
    uint32_t air_jumps, wall_jumps;
    uint8_t reserved[8];
} col_mover;

/* The defaults in metres, and in a world's own units. */
col_mover col_mover_default(double max_speed);
col_mover col_world_mover_default(const col_world *world, double max_speed);

/* The push that a jump pad gives, in the world's frame. */
typedef struct col_launch {
    col_vec velocity; /* that it gives a mover */
    double seconds;   /* it allows velocity * seconds of extra movement */
} col_launch;

/*
 * How many numbers pose one part of a body's hitboxes: x, y, z and a quaternion's x, y, z, w, of
 * any length but zero; in 2D x, y and an angle in radians.
 */
#define COL_POSE_NUMBERS(dimensions) ((dimensions) == 2 ? 3U : 7U)

/* A body's description. The world copies all that it points to, and retains its shapes. */
typedef struct col_body {
    const char *id;         /* unique in the world */
    col_shape shape;        /* in the body's frame; any but a line */
    col_vec position;       /* of the body's origin */
    col_quat rotation;      /* in a 3D world; of unit length [none] */
    double angle;           /* in a 2D world; radians, counter-clockwise */
    col_vec velocity;       /* moves nothing; only col_world_shape passes it on */
    const char *layer;      /* the name that filters choose it by ["default"] */
    bool trigger;           /* it blocks nothing, and col_world_sense tells who enters and leaves */
    col_layer_names senses; /* a trigger's layers; by default all */
    const col_shape *hitboxes; /* a compound that stands in for `shape` in shots, or NULL */
    const col_mover *mover;    /* lets claims and moves move it; or NULL */
    int64_t epoch;    /* rises with teleports and corrections; negative keeps the count [-1] */
    const void *data; /* the caller's own bytes */
    size_t data_size; /* in bytes */
    /* Or NULL. In the body's frame, the direction out of the only face that blocks movers. */
    const col_vec *one_way;
    /* Only for a trigger, and the movers that it senses. */
    const col_launch *launch; /* or NULL */
    double climb;             /* the speed at which they may climb in it, if `has_climb` */
    bool has_climb;           /* it is a ladder or water */
    uint8_t padding[3];       /* zero */
    /*
     * COL_POSE_NUMBERS for each part of `hitboxes`, in order, in place of that part's own pose in
     * the compound. The count is of parts; with 0, each has its own.
     */
    uint32_t hitbox_pose_count;
    const double *hitbox_poses;
    uint8_t reserved[8];
} col_body;

/* A plain body at the origin. */
col_body col_body_default(const char *id, col_shape shape);

/* A list of bodies' ids: see col_free. The texts last until the world changes. */
typedef struct col_ids {
    const char **items;
    size_t count, capacity;
} col_ids;

/* What `described` points to lasts until the world changes. It may be edited and put back. */
col_status col_world_get(const col_world *world, const char *id, col_body *described);
/* Of the bodies that exist now. */
size_t col_world_body_count(const col_world *world);
/* Every id, sorted. */
col_status col_world_ids(const col_world *world, col_ids *ids);
/*
 * The ids of about `count` bodies, in no order and in time proportional to `count`. Start `cursor`
 * at 0, and call again until it is 0 once more. The world may change between calls: no id is given
 * twice, and each body that exists throughout is given.
 */
col_status col_world_scan(const col_world *world, uint64_t *cursor, size_t count, col_ids *ids);

/* Estimates in bytes, which err on the high side. Shared meshes are left out. */
typedef struct col_memory {
    /*
     * The bodies that exist, and all that they use. Moving bodies never raises it, nor does giving
     * a mover other data of the same size.
     */
    size_t present;
    size_t past;      /* the history, and all that only it holds */
    size_t occupants; /* the list of who is inside which trigger */
    size_t trails;    /* where movers have lately been, beyond what 60 claims a second need */
    uint64_t reserved[2];
} col_memory;

/* It takes constant time, and within a transaction counts the changes so far. */
col_memory col_world_memory(const col_world *world);
/*
 * Between transactions: cuts the history short until `past` is at most `bytes`, or none is left.
 * The ids of earlier results and events last no longer than this call.
 */
void col_world_limit_past(col_world *world, size_t bytes);
/* Between transactions: history, and the ways that movers have come, now begin at the present. */
void col_world_forget_past(col_world *world);

/*
 * Every change happens between a `begin` and a commit or rollback, neither of which can fail.
 * Queries in between see the changes so far. A tick advances `tick`, and moves bodies smoothly
 * from the time of the one before. An edit happens at the present time, and its moves teleport.
 */
col_status col_world_begin_tick(col_world *world, int64_t tick, double time);
col_status col_world_begin_edit(col_world *world);
void col_world_commit(col_world *world);
void col_world_rollback(col_world *world);

/*
 * Once in a tick, before its moves: the game server itself read nothing for so long, at most since
 * the last tick. For `burst` seconds, each mover is judged as if `burst` were that much longer.
 */
col_status col_world_note_pause(col_world *world, double seconds);
/* What the open tick has noted, or 0: for saving it, so that a replay can note it again. */
double col_world_noted_pause(const col_world *world);

/* Creates or replaces a body. Its epoch rises with a teleport, unless `epoch` sets it. */
col_status col_world_put(col_world *world, const col_body *described, bool teleport);
/* The same within an allowance, as a mover whose shape is a hull can be slow to prepare. */
col_status col_world_put_within(col_world *world, const col_body *described, bool teleport,
                                col_work *work);
/*
 * The quick way to change only a pose. A 2D world reads `angle`, and a 3D one `rotation`, for which
 * NULL keeps the present one.
 */
col_status col_world_place(col_world *world, const char *id, const col_vec *position,
                           const col_quat *rotation, double angle, bool teleport);
/*
 * The quick way to change only `hitbox_poses`, as col_body describes them. In a tick the parts move
 * smoothly, unless the body is teleported. It leaves the epoch alone.
 */
col_status col_world_pose_hitboxes(col_world *world, const char *id, const double *poses,
                                   size_t count);
/* Removes a body. Queries about earlier times still see it. */
col_status col_world_remove(col_world *world, const char *id);

/* What the open transaction has done to one body. */
typedef struct col_change {
    const char *id;  /* the body's */
    bool existed;    /* it existed before the `begin` */
    bool exists;     /* it exists now */
    bool removed;    /* it was removed at some point since, though it may exist again */
    bool redefined;  /* more than its pose and epoch may differ */
    bool jumped;     /* it was teleported, created or removed at some point since */
    bool only_moved; /* it was there throughout; only its poses, velocity and epoch may differ */
    bool made_room;  /* a layer of its own gave way to a new one: a replay must remove it first */
    bool posed;      /* its `hitbox_poses` may differ */
    const void *former_data; /* its `data` before the `begin` */
    size_t former_data_size; /* in bytes */
    uint64_t reserved[2];
} col_change;

/* The bodies touched since the `begin`, each once, in the order of their first change. */
size_t col_world_change_count(const col_world *world);
col_change col_world_change(const col_world *world, size_t index);

/* ---- World queries --------------------------------------------------------------------- */

/* A NULL filter is the default one: every body but triggers, now. */
typedef struct col_filter {
    uint64_t layers;            /* a union of col_world_layer results [COL_ALL_LAYERS] */
    const char *const *exclude; /* the ids of bodies not to see */
    size_t exclude_count;       /* of those ids */
    bool triggers;              /* see triggers too */
    bool rewind;                /* ask about the world as it stood at `at` */
    double at;                  /* a time on the world's clock, within its `history` */
    bool hitboxes;              /* a body's hitboxes, as they are posed, stand in for its shape */
    uint8_t reserved[31];
} col_filter;

/* Every body but triggers, now. */
col_filter col_filter_default(void);
/* A layer's bit, good until the world changes; 0 if the world does not know the name. */
uint64_t col_world_layer(const col_world *world, const char *name);

/* Give one of the two. A body never meets itself. */
typedef struct col_probe {
    const col_shape *shape; /* placed by its own pose */
    const char *body;       /* the id of a body, whose shape is taken where it stands */
} col_probe;

/* These are lists: see col_free. */
typedef struct col_ray_hits {
    col_ray_hit *items;
    size_t count, capacity;
} col_ray_hits;

typedef struct col_contacts {
    col_contact_result *items;
    size_t count, capacity;
} col_contacts;

/* Two bodies. */
typedef struct col_pair {
    const char *a, *b; /* their ids; in col_world_pairs, `a` sorts first */
} col_pair;

typedef struct col_pairs {
    col_pair *items;
    size_t count, capacity;
} col_pairs;

/* The nearest hit. Equal distances go to the lesser id. */
col_status col_world_raycast(const col_world *world, const col_ray *ray, const col_filter *filter,
                             col_work *work, col_ray_hit *result);
/* Only whether there is a hit: the quickest test for a line of sight. */
col_status col_world_raycast_any(const col_world *world, const col_ray *ray,
                                 const col_filter *filter, col_work *work, bool *hit);
/* One hit for each body, nearest first. */
col_status col_world_raycast_all(const col_world *world, const col_ray *ray,
                                 const col_filter *filter, col_work *work, col_ray_hits *hits);
/* The first body that the probe meets, as it is displaced by `motion`. */
col_status col_world_sweep(const col_world *world, col_probe probe, const col_vec *motion,
                           const col_filter *filter, col_work *work, col_sweep_hit *result);
/* The bodies that the probe overlaps, sorted. */
col_status col_world_collide(const col_world *world, col_probe probe, const col_filter *filter,
                             col_work *work, col_ids *bodies);
/* The `limit` nearest bodies (SIZE_MAX for all) within `max_distance`, nearest first. */
col_status col_world_contact(const col_world *world, col_probe probe, double max_distance,
                             size_t limit, const col_filter *filter, col_work *work,
                             col_contacts *contacts);
/* All pairs that overlap, sorted. `contacts` may be NULL; it gets one for each pair. */
col_status col_world_pairs(const col_world *world, const col_filter *filter, col_work *work,
                           col_pairs *pairs, col_contacts *contacts);
/*
 * A body's shape where it stands, and its velocity, as col_intersect and col_intersect_2d take
 * them. Only the filter's time and `hitboxes` apply. The shape is borrowed until the world changes.
 * Posed hitboxes serve only in queries: they cannot be retained, or be given to a body.
 */
col_status col_world_shape(const col_world *world, const char *id, const col_filter *filter,
                           col_shape *shape, col_vec *velocity);

/* A place where something met a body. */
typedef struct col_touch {
    col_piece piece;       /* the body, and which piece of it */
    col_vec point, normal; /* on its surface, and out of it */
} col_touch;

/* A sphere that flies along a parabola. */
typedef struct col_projectile {
    col_vec origin, velocity; /* of its centre, at the start */
    double seconds;           /* for how long to follow it */
    const col_vec *gravity;   /* its acceleration; NULL for the world's */
    double radius;            /* a length; 0 for a point */
    double restitution; /* 0 to 1: the share of speed along the normal that a bounce keeps [0.5] */
    double friction;    /* 0 to 1: the share of the rest of its velocity that a bounce takes */
    uint32_t max_bounces; /* before an impact ends it; at most COL_MAX_BOUNCES */
    uint8_t reserved[36];
} col_projectile;

/* One bounce of a projectile. */
typedef struct col_bounce {
    double time;      /* seconds from the start */
    col_vec position; /* of the centre */
    col_touch touch;  /* what it bounced off */
    uint64_t reserved[2];
} col_bounce;

/* A list: see col_free. */
typedef struct col_bounces {
    col_bounce *items;
    size_t count, capacity;
} col_bounces;

/* How a projectile's flight ended. With neither `hit` nor `resting`, its time ran out. */
typedef struct col_trajectory_result {
    bool hit;     /* it met something with no bounce left, or started inside something */
    bool resting; /* it has stopped bouncing, and lies still */
    double time;  /* seconds from the start to the end */
    col_vec position, velocity; /* at the end; after a hit, the velocity before it */
    col_touch touch;            /* what it met, if `hit` */
    uint64_t reserved[4];
} col_trajectory_result;

/* A point that falls by the world's gravity, and ends at its first impact. */
col_projectile col_projectile_default(col_vec origin, col_vec velocity, double seconds);
/*
 * Follows a projectile through the world as it stands at the filter's time. To go on from the end,
 * ask again with its position and velocity, and the bounces that are left. `bounces` may be NULL.
 */
col_status col_world_trajectory(const col_world *world, const col_projectile *projectile,
                                const col_filter *filter, col_work *work,
                                col_trajectory_result *result, col_bounces *bounces);

/* One who looks. */
typedef struct col_viewer {
    const char *body; /* its id */
    col_vec eye;      /* an offset in the body's frame */
} col_viewer;

/* Who looks for whom. Start from col_visibility_default. */
typedef struct col_visibility {
    uint64_t among;            /* the mask of the targets' layers; targets hide nothing */
    const col_viewer *viewers; /* NULL for all the targets, sorted */
    size_t viewer_count;       /* of `viewers` */
    col_vec eye;               /* the offset of each viewer's eye, if `viewers` is NULL */
    double lookahead;          /* seconds for which movers, both targets and viewers, may move on */
    double margin;             /* a length by which each target's box grows */
    double max_distance;       /* the longest way from an eye to a box [INFINITY] */
    uint64_t obstacles; /* layers that can stop a viewer during `lookahead` [COL_ALL_LAYERS] */
    uint64_t reserved[4];
} col_visibility;

/* A viewer, and the run of the list `seen` that holds the targets which it sees, sorted. */
typedef struct col_sight {
    const char *body;    /* the viewer's id */
    size_t first, count; /* the index in `seen` of its first target, and how many it has */
} col_sight;

/* A list: see col_free. */
typedef struct col_sights {
    col_sight *items;
    size_t count, capacity;
} col_sights;

/* Every body of these layers looks from its origin for all the others. */
col_visibility col_visibility_default(uint64_t among);
/*
 * Whom each viewer need be told about. A target is left out only if every line from the eye to its
 * bounds meets a body that passes the filter, or if they are beyond `max_distance`.
 */
col_status col_world_visible(const col_world *world, const col_visibility *asked,
                             const col_filter *filter, col_work *work, col_sights *sights,
                             col_ids *seen);

/* ---- The referee ----------------------------------------------------------------------- */

/* Why a claim or a shot was refused. */
typedef enum col_reason {
    COL_ACCEPTED = 0,   /* it was not */
    COL_STALE = 1,      /* the claim's epoch is below the body's; nothing changes */
    COL_TOO_FAST = 2,   /* the claim needs more than an allowance holds */
    COL_BLOCKED = 3,    /* no way there was found that the allowances can pay for */
    COL_AIRBORNE = 4,   /* it is higher than a jump from earlier footing could be by now */
    COL_BAD_ORIGIN = 5, /* the shooter could not have fired from there */
    COL_OCCLUDED = 6,   /* the target is on the line, behind another body */
    COL_MISSED = 7,     /* the target is not on the line */
    COL_UNEXPOSED = 8   /* the shooter fired from a place where no one could have seen it */
} col_reason;

/* A list: see col_free. */
typedef struct col_touches {
    col_touch *items;
    size_t count, capacity;
} col_touches;

/* Where a move would end. */
typedef struct col_slide_result {
    col_vec position; /* of the body */
    bool grounded;    /* it has footing there, within its `tolerance` */
    col_touch ground; /* that footing, if `grounded` */
    uint64_t reserved[4];
} col_slide_result;

/*
 * Where a mover would end if it were displaced by `motion`, sliding and climbing steps. Nothing
 * moves. The filter narrows what blocks it. `contacts`, or NULL, gets what it met on the way.
 */
col_status col_world_slide(const col_world *world, const char *id, const col_vec *motion,
                           const col_filter *filter, col_work *work, col_slide_result *result,
                           col_touches *contacts);

/* What a slide or the server's own move may add. All zero is the default. */
typedef struct col_motion_options {
    bool drop;           /* it passes down through `one_way` bodies */
    const col_vec *from; /* where a slide starts; NULL for the body's place, and for a move */
    uint64_t reserved[4];
} col_motion_options;

/* The same slide, with options. */
col_status col_world_slide_with(const col_world *world, const char *id, const col_vec *motion,
                                const col_motion_options *options, const col_filter *filter,
                                col_work *work, col_slide_result *result, col_touches *contacts);

/* A position that a client reports. Start it from zero. */
typedef struct col_claim {
    const char *body;         /* the mover's id */
    col_vec to;               /* the position that it claims */
    const col_vec *via;       /* positions that it passed on the way, in order */
    size_t via_count;         /* at most COL_MAX_WAYPOINTS */
    bool has_at, has_epoch;   /* whether `at` and `epoch` are given */
    double at;                /* the time at which to take other bodies; held to `max_rewind` */
    int64_t epoch;            /* the last that its client heard of; without one it is never stale */
    const col_quat *rotation; /* in a 3D world, how it is turned at `to`; or NULL */
    double angle;             /* the same in a 2D world, in radians */
    bool has_angle;           /* whether `angle` is given */
    uint8_t reserved[15];
} col_claim;

/* What became of a claim or a move. */
typedef struct col_verdict {
    col_reason reason;   /* the first rule that failed, or COL_ACCEPTED */
    bool grounded;       /* it has footing within its `tolerance` */
    col_vec position;    /* where the body is now; if corrected, as far as was legal */
    int64_t epoch;       /* the body's; an enforced correction raises it */
    const char *blocker; /* the id of the body that stopped it, or NULL */
    double excess;       /* the length by which it was too far, short of `to`, or too high */
    bool turned; /* the claim's turn was made; otherwise the body has the rotation that it had */
    bool late;   /* a stall explains the refusal; it is corrected all the same */
    uint8_t reserved[30];
} col_verdict;

/* The lengths that a mover may travel. Each refills with time, up to `burst` seconds' worth. */
typedef enum col_allowance {
    COL_DISTANCE = 0, /* across gravity; in any direction if it flies or there is none */
    COL_RISING = 1,   /* against gravity */
    COL_FALLING = 2   /* with gravity */
} col_allowance;

/* What a refusal rests on. Only the members for the verdict's reason mean anything. */
typedef struct col_evidence {
    col_vec from; /* for any reason: where the mover was before the claim */
    /* For COL_TOO_FAST. */
    col_allowance allowance; /* the one that fell furthest short */
    double had, needed;      /* the length that it held, and the length asked of it */
    /* For COL_BLOCKED. */
    bool struck;     /* if not, the way only rose too high */
    col_touch touch; /* where the straight way or the turn struck, if `struck` */
    /* For COL_AIRBORNE. */
    col_vec footing; /* its position on the earlier footing that allows it most height */
    /* The time of the tick in which it had that, and the height along up that it may have now. */
    double time, limit;
    uint64_t reserved[4];
} col_evidence;

/* Within a tick: the server's own move, which goes as col_world_slide says and is never refused. */
col_status col_world_move(col_world *world, const char *id, const col_vec *motion, col_work *work,
                          col_verdict *verdict);
/* The same move, with what col_world_slide tells. `ground_touch` counts if it is grounded. */
col_status col_world_move_with(col_world *world, const char *id, const col_vec *motion,
                               const col_motion_options *options, col_work *work,
                               col_verdict *verdict, col_touch *ground_touch,
                               col_touches *contacts);
/* Within a tick: judges a client's claim, and moves the body. A refusal is still COL_OK. */
col_status col_world_claim(col_world *world, const col_claim *claim, col_work *work,
                           col_verdict *verdict);
/* The same claim. `evidence` is set only if it is too fast, blocked or airborne. */
col_status col_world_claim_with(col_world *world, const col_claim *claim, col_work *work,
                                col_verdict *verdict, col_evidence *evidence);
/*
 * Within a tick or an edit: allows a mover velocity * seconds of extra movement, as after a
 * blast. An upward part is also a launch at that speed.
 */
col_status col_world_push(col_world *world, const char *id, const col_vec *velocity,
                          double seconds);

/*
 * For saving a world: what honest play needs the referee to remember of a mover, such as a push or
 * a ride, as portable bytes that later releases read too. Ask for each mover that a transaction has
 * touched, before its commit or after. The answer holds until the mover is touched again.
 *
 * Returns the size, at most COL_MAX_SAVED_MOVER; the bytes are whole only if that is within `room`.
 * It is 0 for a body that is no mover, and for a mover that needs nothing, as is usual.
 */
size_t col_world_save_mover(const col_world *world, const char *id, void *bytes, size_t room);
/*
 * Within an edit, once the saved world's last ticks have been replayed, with their times, poses and
 * epochs. The mover keeps the fresh start that this gave it. COL_INVALID if the bytes are nonsense.
 */
col_status col_world_restore_mover(col_world *world, const char *id, const void *bytes,
                                   size_t size);

/* A shot that a client reports. */
typedef struct col_shot {
    const char *shooter; /* the id of the body that fires, which is never hit */
    const char *target;  /* the id of the body that the client says it hit, or NULL */
    col_ray ray;         /* the line of fire [with no limit] */
    bool has_at;         /* if not, it is fired now */
    double at;           /* the time that the shooter saw; held to `max_rewind` */
    double radius;       /* of the sphere that it sweeps; 0 for a line */
    double reach;        /* how far its origin may be from the shooter's shape [0.3 m] */
    uint64_t layers;     /* what it can hit, and what can cut off its origin [COL_ALL_LAYERS] */
    const char *const *exclude; /* the ids of bodies that it passes through */
    size_t exclude_count;       /* of those ids */
    uint64_t reserved[2];
} col_shot;

/* What became of a shot. */
typedef struct col_shot_result {
    col_reason reason;      /* with no target, COL_ACCEPTED says only that it could be fired */
    bool clamped;           /* the shot's `at` was out of range */
    bool has_miss_distance; /* it is COL_MISSED, and the target existed then */
    double at;              /* the time that was used */
    col_ray_hit first;      /* the first body struck, if `first.hit` */
    int64_t epoch;          /* of the body struck, then */
    double miss_distance;   /* the gap between the shot and its target */
    uint64_t reserved[4];
} col_shot_result;

/* The defaults in metres, and in a world's own units. `direction` is normalised. */
col_shot col_shot_default(const char *shooter, col_vec origin, col_vec direction);
col_shot col_world_shot_default(const col_world *world, const char *shooter, col_vec origin,
                                col_vec direction);
/*
 * `all` may be NULL; it gets every body on the line. Judge a tick's shots after all of its moves:
 * the shooter's present place is taken as the one that other players will see.
 */
col_status col_world_shoot(const col_world *world, const col_shot *shot, col_work *work,
                           col_shot_result *result, col_ray_hits *all);

/* A list: see col_free. */
typedef struct col_numbers {
    double *items;
    size_t count, capacity;
} col_numbers;

/* A body as a shot was tested against it. */
typedef struct col_shot_evidence {
    const char *body;         /* the target, or else the body struck; NULL if there was none then */
    col_vec position;         /* of the body, at the shot's time */
    col_quat rotation;        /* at that time */
    double angle;             /* in a 2D world, in radians */
    col_numbers hitbox_poses; /* a list, with COL_POSE_NUMBERS to a part; empty unless posed */
    uint64_t reserved[4];
} col_shot_evidence;

/* The same shot. `evidence` may be NULL. */
col_status col_world_shoot_with(const col_world *world, const col_shot *shot, col_work *work,
                                col_shot_result *result, col_ray_hits *all,
                                col_shot_evidence *evidence);

/* A body crossed a trigger's boundary. */
typedef struct col_event {
    bool enter;          /* it entered; otherwise it left */
    const char *trigger; /* the trigger's id */
    const char *body;    /* the other body's id */
    uint64_t reserved[2];
} col_event;

/* A list: see col_free. */
typedef struct col_events {
    col_event *items;
    size_t count, capacity;
} col_events;

/*
 * Who entered and left triggers since the last call. Call it once in each tick, after the last
 * change. The ids last until the next `begin`.
 */
col_status col_world_sense(col_world *world, col_work *work, col_events *events);
/* Who has been reported inside, as sorted (trigger, body) pairs: for saving a world. */
col_status col_world_occupants(const col_world *world, col_pairs *occupants);
/* Within an edit, on loading a saved world: notes that an `enter` has been reported. */
col_status col_world_restore_occupant(col_world *world, const char *trigger, const char *inside);
/* Between transactions, on replaying a saved tick: notes that an `exit` has been reported. */
void col_world_forget_occupant(col_world *world, const char *trigger, const char *inside);
/* About `count` of those pairs, in no order, in the manner of col_world_scan. */
col_status col_world_scan_occupants(const col_world *world, uint64_t *cursor, size_t count,
                                    col_pairs *occupants);
/*
 * Between transactions, after replaying a saved tick without col_world_sense: triggers have seen
 * the changes so far, and the next tick need not look at those bodies again.
 */
void col_world_skip_sensing(col_world *world);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
