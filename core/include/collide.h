/*
 * libcollide: exact collision queries in 2D and 3D, worlds with a past, and a referee for
 * players' moves and shots. docs/library.md is the guide.
 *
 * - The library does no I/O, starts no thread and has no mutable global. Any number of threads
 *   may call functions that take a const world at once; one that changes a world needs it alone.
 * - 2D lies in the plane z = 0 and turns about +Z.
 * - Every normal is unit and points out of `b`, the target or the body met.
 * - Start each struct from its constructor, its `default` function or zero. `reserved` members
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
#define COL_MAX_COORDINATE 1e9
#define COL_MAX_LAYERS 64
#define COL_MAX_WAYPOINTS 32
#define COL_MAX_BOUNCES 64
#define COL_MAX_JUMPS 1000000000
#define COL_MAX_SAVED_MOVER 4096 /* bytes */
#define COL_ALL_LAYERS UINT64_MAX

/* ---- Basics ---------------------------------------------------------------------------- */

typedef enum col_status {
    COL_OK = 0,
    COL_INVALID = 1, /* a value that is not finite, too large, negative or of no length */
    COL_NO_MEMORY = 2,
    COL_TOO_COMPLEX = 3, /* the work allowance ran out */
    COL_NOT_FOUND = 4,   /* no such body, at the time asked about */
    COL_OUTSIDE_HISTORY = 5,
    COL_TOO_MANY_LAYERS = 6,
    COL_CONCAVE = 7, /* a polygon's outline, or a mover's shape, is not convex */
    COL_MIXED_DIMENSIONS = 8,
    COL_UNSUPPORTED = 9, /* a line or a compound where it has no meaning */
    COL_CONFLICT = 10,   /* time or tick going back, or a call out of its order */
    COL_NOT_A_MOVER = 11,
    COL_CANNOT_TURN = 12
} col_status;

const char *col_status_text(col_status status);

typedef struct col_vec {
    double x, y, z;
} col_vec;

typedef struct col_quat {
    double x, y, z, w;
} col_quat;

/* The rotation must be of unit length: see col_quat_normalize. */
typedef struct col_pose {
    col_vec position;
    col_quat rotation;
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
    int64_t remaining;
    bool (*refill)(struct col_work *work);
    void *context;
} col_work;

/*
 * Lists of results are the caller's. Start one zeroed and reuse it at will: each query replaces
 * its content. Give `items` to col_free at the end.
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

typedef enum col_shape_type {
    COL_POINT = 0,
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
    col_shape_type type;
    int dimensions;
    col_pose pose;
    double radius;
    union {
        col_vec half_extents;
        col_vec points[3];
        struct {
            col_vec min, max;
        } corners;
        struct {
            col_vec normal;
            double offset;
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
            double share;
        } posed;
        double reserved[11];
    } as;
} col_shape;

/* These give 3D shapes at the origin. Set `pose` to place one. */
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
col_shape col_line(col_vec first, col_vec second);

/* These copy their input, and the caller owes each shape one col_shape_release. */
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
    size_t columns, rows; /* of samples; at least two of each */
    double spacing_x, spacing_z;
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
size_t col_compound_part_count(const col_compound *compound);
/*
 * A mesh, heightfield or 3D hull, scaled along its own axes. No factor is zero, and a negative one
 * mirrors. A mesh or heightfield is shared with `original`, not copied.
 */
col_status col_scaled_create(const col_shape *original, col_vec scale, col_shape *shape);

/* Count the holders of what a `create` function made, from any thread. Other shapes need neither.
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

typedef struct col_mesh_info {
    size_t vertex_count;
    size_t triangle_count;
    col_vec min, max; /* of the vertices that triangles use */
    size_t bytes;     /* all memory held, geometry included */
    uint64_t reserved[4];
} col_mesh_info;

col_mesh_info col_mesh_describe(const col_mesh *mesh);
/* Writes vertex_count vertices and 3 * triangle_count indices, as they were given. */
void col_mesh_geometry(const col_mesh *mesh, col_vec *vertices, uint32_t *indices);

typedef struct col_heightfield_info {
    col_grid grid;
    size_t triangle_count; /* without those that are removed */
    col_vec min, max;      /* of those triangles */
    size_t bytes;          /* all memory held */
    bool is_heightmap;     /* col_heightmap_create made it */
    double top;            /* if so, as it was given */
    uint64_t reserved[4];
} col_heightfield_info;

col_heightfield_info col_heightfield_describe(const col_heightfield *heightfield);
/* Each writes one row, as it was given. The second is only for a heightmap. */
void col_heightfield_row(const col_heightfield *heightfield, size_t row, double *heights);
void col_heightmap_row(const col_heightfield *heightfield, size_t row, uint16_t *samples);

/* ---- Pair queries ---------------------------------------------------------------------- */

/* What was met. The texts last until the world changes or the compound is released. */
typedef struct col_piece {
    const char *body; /* NULL outside a world */
    const char *part; /* the name of a compound's part; else NULL, or "" for a mesh with data */
    /* A triangle's or a segment's number, or a cell of tiles (see col_piece_cell); otherwise -1. */
    int64_t triangle;
} col_piece;

/* The data of the mesh that a query met, wherever and whenever that stood; or NULL. */
void *col_piece_mesh_data(const col_piece *piece);
/* Whether what was met is a cell of tiles, and if so which. */
bool col_piece_cell(const col_piece *piece, size_t *column, size_t *row);

typedef struct col_collision {
    bool overlap;
    bool touching;
    uint8_t reserved[6];
} col_collision;

typedef struct col_contact_result {
    bool overlap;
    bool touching;
    bool endless;    /* two halfspaces overlap without end: no distance, normal or points */
    double distance; /* the gap, or minus the shortest translation that frees them */
    col_vec normal;
    col_vec point_a, point_b;
    col_piece piece;
    uint64_t reserved[2];
} col_contact_result;

typedef struct col_sweep_hit {
    bool hit;
    bool started_overlapping;
    bool endless; /* as in col_contact_result: no point or normal */
    double fraction;
    col_vec point, normal;
    col_piece piece;
    uint64_t reserved[2];
} col_sweep_hit;

typedef struct col_ray {
    col_vec origin;
    col_vec direction;   /* unit: see col_vec_normalize */
    double max_distance; /* INFINITY for no limit */
} col_ray;

typedef struct col_ray_hit {
    bool hit;
    bool inside;
    bool back; /* it met a triangle where its corners run clockwise, before any mirroring */
    double distance;
    double exit_distance; /* only in lists of all hits; INFINITY if the ray never leaves */
    col_vec point, normal;
    col_piece piece;
    uint64_t reserved[2];
} col_ray_hit;

col_status col_collide(const col_shape *a, const col_shape *b, col_work *work,
                       col_collision *result);
col_status col_contact(const col_shape *a, const col_shape *b, col_work *work,
                       col_contact_result *result);
/* A NULL motion is none. */
col_status col_sweep(const col_shape *a, const col_vec *motion_a, const col_shape *b,
                     const col_vec *motion_b, col_work *work, col_sweep_hit *result);
col_status col_raycast(const col_shape *target, const col_ray *ray, col_work *work,
                       col_ray_hit *result);
/* Only whether there is a hit, which is quicker to find in a mesh or compound. */
col_status col_raycast_any(const col_shape *target, const col_ray *ray, col_work *work, bool *hit);

typedef enum col_region_kind {
    COL_REGION_EMPTY = 0,
    COL_REGION_POINT = 1,
    COL_REGION_SEGMENT = 2,
    COL_REGION_POLYGON = 3,
    COL_REGION_CURVED = 4,
    COL_REGION_LINE = 5,
    COL_REGION_UNBOUNDED = 6
} col_region_kind;

typedef struct col_points {
    col_vec *items;
    size_t count, capacity;
} col_points;

typedef struct col_region {
    col_region_kind kind;
    double area;   /* INFINITY for COL_REGION_UNBOUNDED */
    col_vec point; /* one point of the region, unless it is empty */
    col_points points;
    uint64_t reserved[2];
} col_region;

/* The exact common region of two 2D shapes. `result->points` is a list. */
col_status col_intersect_2d(const col_shape *a, const col_shape *b, col_work *work,
                            col_region *result);

typedef struct col_approach {
    col_vec velocity_a, velocity_b;
    double dt;            /* how far shapes that are apart may run forward */
    double max_backtrack; /* how far shapes that meet may run backward */
    uint64_t reserved[2];
} col_approach;

typedef struct col_intersection {
    bool hit;
    double time;
    col_vec point, normal_a, normal_b;
    col_piece piece;
    uint64_t reserved[2];
} col_intersection;

/* One point and two normals for two 3D shapes, by the rules of docs/intersect-3d.md. */
col_approach col_approach_default(void);
col_status col_intersect(const col_shape *a, const col_shape *b, const col_approach *approach,
                         col_work *work, col_intersection *result);

/* ---- Worlds ---------------------------------------------------------------------------- */

typedef struct col_world col_world;

typedef struct col_world_options {
    int dimensions;
    col_vec gravity;
    double time;
    int64_t tick;
    double history;    /* seconds of the past that queries can reach */
    double max_rewind; /* seconds that a shot or a claim may reach back; at most `history` */
    /* Bounds on memory, each 0 for none. */
    uint64_t max_past;      /* states of bodies kept; beyond it, the history is cut short */
    uint64_t max_pairs;     /* that col_world_pairs finds, or col_world_sense newly finds */
    double units_per_metre; /* multiplies the defaults that are lengths or speeds; 0 is 1 */
    uint64_t reserved[3];
} col_world_options;

#define COL_MIN_UNITS_PER_METRE 1e-6
#define COL_MAX_UNITS_PER_METRE 1e6

col_world_options col_world_options_default(int dimensions);
/* The same for a world that is not in metres. */
col_world_options col_world_options_in_units(int dimensions, double units_per_metre);
col_status col_world_create(const col_world_options *options, col_world **world);
void col_world_destroy(col_world *world);
/* The options that it was made with, at its present time and tick. */
col_world_options col_world_describe(const col_world *world);

/* A choice of layers by name. Unless `listed`, the default of the member that holds it. */
typedef struct col_layer_names {
    bool listed;
    const char *const *names;
    size_t count;
} col_layer_names;

/* How claims may turn a mover. */
typedef enum col_turns {
    COL_TURNS_NONE = 0,
    COL_TURNS_UPRIGHT = 1, /* about gravity, to within a degree */
    COL_TURNS_FREE = 2
} col_turns;

typedef struct col_mover {
    double max_speed;
    double burst;
    double tolerance;
    double step_height;
    double max_slope; /* degrees, below 90 */
    double jump_height;
    double max_fall_speed;
    bool flying;
    bool enforce;
    col_layer_names blocked_by; /* by default every body but triggers and movers */
    /* How far inside its outline, as seen from above, ground must reach to be footing. */
    double min_ledge;
    /* The fastest fall that the air rule demands. */
    double glide_fall_speed;
    bool has_min_ledge;        /* if not, an eighth of its least half-width across gravity */
    bool has_glide_fall_speed; /* if not, `max_fall_speed` */
    bool drop_through;         /* its claims may pass down through `one_way` bodies */
    uint8_t turns;             /* a col_turns */
    bool has_wall_slide_speed; /* if not, walls do not slow its fall */
    uint8_t padding[3];        /* zero */
    /* The fastest fall that the air rule demands while it touches a wall. */
    double wall_slide_speed;
    /* Further jumps between one footing and the next: from anywhere, and from beside a wall. */
    uint32_t air_jumps, wall_jumps;
    uint8_t reserved[8];
} col_mover;

/* In metres, and in a world's own units. */
col_mover col_mover_default(double max_speed);
col_mover col_world_mover_default(const col_world *world, double max_speed);

/* The push that a jump pad gives, in the world's frame. */
typedef struct col_launch {
    col_vec velocity;
    double seconds;
} col_launch;

/*
 * How many numbers pose one part of a body's hitboxes: x, y, z and a quaternion's x, y, z, w, of
 * any length but zero; in 2D x, y and an angle in radians.
 */
#define COL_POSE_NUMBERS(dimensions) ((dimensions) == 2 ? 3U : 7U)

/* A body's description. The world copies all that it points to, and retains its shapes. */
typedef struct col_body {
    const char *id;
    col_shape shape;
    col_vec position;
    col_quat rotation; /* in a 3D world */
    double angle;      /* in a 2D world */
    col_vec velocity;
    const char *layer;
    bool trigger;
    col_layer_names senses;    /* a trigger's layers; by default all */
    const col_shape *hitboxes; /* a compound that stands in for `shape` in shots, or NULL */
    const col_mover *mover;    /* or NULL */
    int64_t epoch;             /* negative: the world keeps count, from 0 */
    const void *data;          /* the caller's own bytes */
    size_t data_size;
    /* Or NULL. In the body's frame, the direction out of the only face that blocks movers. */
    const col_vec *one_way;
    /* Only for a trigger, and the movers that it senses. */
    const col_launch *launch; /* or NULL */
    double climb;             /* the speed at which they may climb in it, if `has_climb` */
    bool has_climb;
    uint8_t padding[3]; /* zero */
    /*
     * COL_POSE_NUMBERS for each part of `hitboxes`, in order, in place of that part's own pose in
     * the compound. The count is of parts; with 0, each has its own.
     */
    uint32_t hitbox_pose_count;
    const double *hitbox_poses;
    uint8_t reserved[8];
} col_body;

col_body col_body_default(const char *id, col_shape shape);

typedef struct col_ids {
    const char **items;
    size_t count, capacity;
} col_ids;

/* What `described` points to lasts until the world changes. It may be edited and put back. */
col_status col_world_get(const col_world *world, const char *id, col_body *described);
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
/* The quick way to change only a pose. A 2D world reads `angle`, a 3D one `rotation`. */
col_status col_world_place(col_world *world, const char *id, const col_vec *position,
                           const col_quat *rotation, double angle, bool teleport);
/*
 * The quick way to change only `hitbox_poses`, as col_body describes them. In a tick the parts move
 * smoothly, unless the body is teleported. It leaves the epoch alone.
 */
col_status col_world_pose_hitboxes(col_world *world, const char *id, const double *poses,
                                   size_t count);
col_status col_world_remove(col_world *world, const char *id);

typedef struct col_change {
    const char *id;
    bool existed;    /* before the `begin` */
    bool exists;     /* now */
    bool removed;    /* at some point since, though it may exist again */
    bool redefined;  /* more than its pose and epoch may differ */
    bool jumped;     /* it was teleported, created or removed at some point since */
    bool only_moved; /* it was there throughout; only its poses, velocity and epoch may differ */
    bool made_room;  /* a layer of its own gave way to a new one: a replay must remove it first */
    bool posed;      /* its `hitbox_poses` may differ */
    const void *former_data; /* its `data` before the `begin` */
    size_t former_data_size;
    uint64_t reserved[2];
} col_change;

/* The bodies touched since the `begin`, each once, in the order of their first change. */
size_t col_world_change_count(const col_world *world);
col_change col_world_change(const col_world *world, size_t index);

/* ---- World queries --------------------------------------------------------------------- */

/* A NULL filter is the default one: every body but triggers, now. */
typedef struct col_filter {
    uint64_t layers; /* COL_ALL_LAYERS, or a union of col_world_layer results */
    const char *const *exclude;
    size_t exclude_count;
    bool triggers;
    bool rewind; /* ask about the world as it stood at `at` */
    double at;
    bool hitboxes; /* a body's hitboxes, as they are posed, stand in for its shape */
    uint8_t reserved[31];
} col_filter;

col_filter col_filter_default(void);
/* A layer's bit, good until the world changes; 0 if the world does not know the name. */
uint64_t col_world_layer(const col_world *world, const char *name);

/* Give one of the two. A body never meets itself. */
typedef struct col_probe {
    const col_shape *shape;
    const char *body;
} col_probe;

typedef struct col_ray_hits {
    col_ray_hit *items;
    size_t count, capacity;
} col_ray_hits;

typedef struct col_contacts {
    col_contact_result *items;
    size_t count, capacity;
} col_contacts;

typedef struct col_pair {
    const char *a, *b;
} col_pair;

typedef struct col_pairs {
    col_pair *items;
    size_t count, capacity;
} col_pairs;

/* Equal distances go to the lesser id. */
col_status col_world_raycast(const col_world *world, const col_ray *ray, const col_filter *filter,
                             col_work *work, col_ray_hit *result);
col_status col_world_raycast_any(const col_world *world, const col_ray *ray,
                                 const col_filter *filter, col_work *work, bool *hit);
/* One hit for each body, nearest first. */
col_status col_world_raycast_all(const col_world *world, const col_ray *ray,
                                 const col_filter *filter, col_work *work, col_ray_hits *hits);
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

typedef struct col_touch {
    col_piece piece;
    col_vec point, normal;
} col_touch;

/* A sphere that flies along a parabola. */
typedef struct col_projectile {
    col_vec origin, velocity; /* of its centre, at the start */
    double seconds;           /* for how long to follow it */
    const col_vec *gravity;   /* its acceleration; NULL for the world's */
    double radius;
    double restitution;   /* 0 to 1: the share of its speed along the normal that a bounce keeps */
    double friction;      /* 0 to 1: the share of the rest of its velocity that a bounce takes */
    uint32_t max_bounces; /* at most COL_MAX_BOUNCES */
    uint8_t reserved[36];
} col_projectile;

typedef struct col_bounce {
    double time;      /* seconds from the start */
    col_vec position; /* of the centre */
    col_touch touch;
    uint64_t reserved[2];
} col_bounce;

typedef struct col_bounces {
    col_bounce *items;
    size_t count, capacity;
} col_bounces;

typedef struct col_trajectory_result {
    bool hit;     /* it met something with no bounce left, or started inside something */
    bool resting; /* it has stopped bouncing, and lies still */
    double time;  /* seconds from the start to the end */
    col_vec position, velocity; /* at the end; after a hit, the velocity before it */
    col_touch touch;            /* if `hit` */
    uint64_t reserved[4];
} col_trajectory_result;

col_projectile col_projectile_default(col_vec origin, col_vec velocity, double seconds);
/*
 * Follows a projectile through the world as it stands at the filter's time. To go on from the end,
 * ask again with its position and velocity, and the bounces that are left. `bounces` may be NULL.
 */
col_status col_world_trajectory(const col_world *world, const col_projectile *projectile,
                                const col_filter *filter, col_work *work,
                                col_trajectory_result *result, col_bounces *bounces);

typedef struct col_viewer {
    const char *body;
    col_vec eye; /* an offset in the body's frame */
} col_viewer;

/* Who looks for whom. Start from col_visibility_default. */
typedef struct col_visibility {
    uint64_t among;            /* the layers of the targets, which hide nothing */
    const col_viewer *viewers; /* NULL for all the targets, sorted */
    size_t viewer_count;
    col_vec eye;         /* of each, if `viewers` is NULL */
    double lookahead;    /* seconds for which movers, both targets and viewers, may move on */
    double margin;       /* a length by which each target's box grows */
    double max_distance; /* from an eye to a box; INFINITY for no limit */
    uint64_t obstacles;  /* layers that may stop a viewer in `lookahead`, if they block it */
    uint64_t reserved[4];
} col_visibility;

/* A viewer, and the run of the list `seen` that holds the targets which it sees, sorted. */
typedef struct col_sight {
    const char *body;
    size_t first, count;
} col_sight;

typedef struct col_sights {
    col_sight *items;
    size_t count, capacity;
} col_sights;

col_visibility col_visibility_default(uint64_t among);
/*
 * Whom each viewer need be told about. A target is left out only if every line from the eye to its
 * bounds meets a body that passes the filter, or if they are beyond `max_distance`.
 */
col_status col_world_visible(const col_world *world, const col_visibility *asked,
                             const col_filter *filter, col_work *work, col_sights *sights,
                             col_ids *seen);

/* ---- The referee ----------------------------------------------------------------------- */

typedef enum col_reason {
    COL_ACCEPTED = 0,
    COL_STALE = 1,
    COL_TOO_FAST = 2,
    COL_BLOCKED = 3,
    COL_AIRBORNE = 4,
    COL_BAD_ORIGIN = 5,
    COL_OCCLUDED = 6,
    COL_MISSED = 7,
    COL_UNEXPOSED = 8
} col_reason;

typedef struct col_touches {
    col_touch *items;
    size_t count, capacity;
} col_touches;

typedef struct col_slide_result {
    col_vec position;
    bool grounded;
    col_touch ground; /* if grounded */
    uint64_t reserved[4];
} col_slide_result;

/* Where a mover would end. The filter narrows what blocks it. `contacts` may be NULL. */
col_status col_world_slide(const col_world *world, const char *id, const col_vec *motion,
                           const col_filter *filter, col_work *work, col_slide_result *result,
                           col_touches *contacts);

/* What a slide or the server's own move may add. All zero is the default. */
typedef struct col_motion_options {
    bool drop;           /* it passes down through `one_way` bodies */
    const col_vec *from; /* where a slide starts; NULL for the body's place, and for a move */
    uint64_t reserved[4];
} col_motion_options;

col_status col_world_slide_with(const col_world *world, const char *id, const col_vec *motion,
                                const col_motion_options *options, const col_filter *filter,
                                col_work *work, col_slide_result *result, col_touches *contacts);

typedef struct col_claim {
    const char *body;
    col_vec to;
    const col_vec *via;
    size_t via_count;
    bool has_at, has_epoch;
    double at;
    int64_t epoch;
    /* How it is turned at the path's end: `rotation`, or NULL, in a 3D world; `angle` in a 2D one.
     */
    const col_quat *rotation;
    double angle;
    bool has_angle;
    uint8_t reserved[15];
} col_claim;

typedef struct col_verdict {
    col_reason reason;
    bool grounded;
    col_vec position;
    int64_t epoch;
    const char *blocker; /* or NULL */
    double excess;
    bool turned; /* the claim's turn was made; otherwise the body has the rotation that it had */
    bool late;   /* a stall explains the refusal; it is corrected all the same */
    uint8_t reserved[30];
} col_verdict;

typedef enum col_allowance { COL_DISTANCE = 0, COL_RISING = 1, COL_FALLING = 2 } col_allowance;

/* What a refusal rests on. Only the members for the verdict's reason mean anything. */
typedef struct col_evidence {
    col_vec from; /* for any reason: where the mover was before the claim */
    /* COL_TOO_FAST: the allowance that fell furthest short, what it held, and what was asked of it.
     */
    col_allowance allowance;
    double had, needed;
    /* COL_BLOCKED: whether anything was struck, and where. The normal points out of it. */
    bool struck;
    col_touch touch;
    /*
     * COL_AIRBORNE: where the mover would stand on the footing that allows most, the time of the
     * tick in which it had that, and the height along up that it is allowed now.
     */
    col_vec footing;
    double time, limit;
    uint64_t reserved[4];
} col_evidence;

/* Within a tick: the server's own move, and a client's claim. */
col_status col_world_move(col_world *world, const char *id, const col_vec *motion, col_work *work,
                          col_verdict *verdict);
/* The same move, with what col_world_slide tells. `ground_touch` counts if it is grounded. */
col_status col_world_move_with(col_world *world, const char *id, const col_vec *motion,
                               const col_motion_options *options, col_work *work,
                               col_verdict *verdict, col_touch *ground_touch,
                               col_touches *contacts);
col_status col_world_claim(col_world *world, const col_claim *claim, col_work *work,
                           col_verdict *verdict);
/* The same claim. `evidence` is set if it is too fast, blocked or airborne, and is else left alone.
 */
col_status col_world_claim_with(col_world *world, const col_claim *claim, col_work *work,
                                col_verdict *verdict, col_evidence *evidence);
/* Within a tick or an edit: allows a mover one knock-back or launch. */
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

typedef struct col_shot {
    const char *shooter;
    const char *target; /* or NULL */
    col_ray ray;
    bool has_at;
    double at;
    double radius;
    double reach;
    uint64_t layers;
    const char *const *exclude; /* the ids of bodies that it passes through */
    size_t exclude_count;
    uint64_t reserved[2];
} col_shot;

typedef struct col_shot_result {
    col_reason reason;
    bool clamped;
    bool has_miss_distance;
    double at;
    col_ray_hit first;
    int64_t epoch; /* of the body struck, then */
    double miss_distance;
    uint64_t reserved[4];
} col_shot_result;

/* In metres, and in a world's own units. */
col_shot col_shot_default(const char *shooter, col_vec origin, col_vec direction);
col_shot col_world_shot_default(const col_world *world, const char *shooter, col_vec origin,
                                col_vec direction);
/*
 * `all` may be NULL; it gets every body on the line. Judge a tick's shots after all of its moves:
 * the shooter's present place is taken as the one that other players will see.
 */
col_status col_world_shoot(const col_world *world, const col_shot *shot, col_work *work,
                           col_shot_result *result, col_ray_hits *all);

typedef struct col_numbers {
    double *items;
    size_t count, capacity;
} col_numbers;

/* A body as a shot was tested against it. */
typedef struct col_shot_evidence {
    const char *body; /* the target, or else the body struck; NULL if there was none then */
    col_vec position;
    col_quat rotation;
    double angle;             /* in a 2D world, in radians */
    col_numbers hitbox_poses; /* a list, with COL_POSE_NUMBERS to a part; empty unless posed */
    uint64_t reserved[4];
} col_shot_evidence;

/* The same shot. `evidence` may be NULL. */
col_status col_world_shoot_with(const col_world *world, const col_shot *shot, col_work *work,
                                col_shot_result *result, col_ray_hits *all,
                                col_shot_evidence *evidence);

typedef struct col_event {
    bool enter; /* otherwise an exit */
    const char *trigger;
    const char *body;
    uint64_t reserved[2];
} col_event;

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
