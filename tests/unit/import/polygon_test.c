/* Triangulation, checked against the outline's own area and an even-odd test of sample points. */
#include "tests/unit/import/mesh_support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_CORNERS = 40000, GRID = 7 };

typedef struct point {
    double x, y;
} point;

static point ring[MAX_CORNERS];
static size_t ring_size;
static uint64_t random_state = 1;

static int random_below(int limit) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int)((random_state >> 33) % (uint64_t)limit);
}

static void add(double x, double y) {
    assert_true(ring_size < MAX_CORNERS);
    ring[ring_size++] = (point){x, y};
}

static double turn(point a, point b, point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

typedef struct tilt {
    double rows[3][2];
    int digits;
} tilt;

/* The first three are exact. The rest round the corners, so that those in line are not quite. */
static const tilt tilts[] = {
    {{{1, 0}, {0, 1}, {0.25, 0}}, 17},
    {{{0, 1}, {0.25, 0}, {1, 0}}, 17},
    {{{0, 0}, {1, 0}, {0, 1}}, 17},
    {{{0.61, -0.37}, {0.73, 0.59}, {0.13, 0.71}}, 17},
    {{{0.1, -0.7}, {0.3, 0.1}, {0.7, 0.3}}, 17},
    {{{0.81234567, -0.31234567}, {0.27654321, 0.87654321}, {0.43219876, 0.19876543}}, 6},
};

enum { TILT_COUNT = COUNT_OF(tilts), VIEW_COUNT = 2 * TILT_COUNT };

/* The ring as one OBJ face that starts at any corner. A view is a tilt and a winding. */
static mesh_file read_ring(size_t start, int view) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    const tilt *plane = &tilts[view % TILT_COUNT];
    for (size_t i = 0; i < ring_size; i++) {
        fputs("v", stream);
        for (size_t axis = 0; axis < 3; axis++) {
            const double *row = plane->rows[axis];
            fprintf(stream, " %.*g", plane->digits, row[0] * ring[i].x + row[1] * ring[i].y);
        }
        fputs("\n", stream);
    }
    fputs("f", stream);
    for (size_t i = 0; i < ring_size; i++) {
        fprintf(stream, " %zu", 1 + (start + (view < TILT_COUNT ? i : ring_size - i)) % ring_size);
    }
    fclose(stream);
    mesh_file mesh = read_good_text(text);
    free(text);
    return mesh;
}

static bool encloses(const point *corners, size_t count, point probe) {
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        point a = corners[i];
        point b = corners[(i + 1) % count];
        if ((a.y > probe.y) != (b.y > probe.y) && (turn(a, b, probe) > 0) == (b.y > a.y)) {
            inside = !inside;
        }
    }
    return inside;
}

/* Triangles that all wind as the ring does, and add up to its area, cannot overlap or stray. */
static void expect_exact_cover(size_t start, int view) {
    mesh_file mesh = read_ring(start, view);
    assert_int_equal(mesh.triangle_count, ring_size - 2);
    point probe = {random_below(GRID * 100) / 100.0 + 0.00137,
                   random_below(GRID * 100) / 100.0 + 0.00291};
    double missing_area = 0;
    for (size_t i = 1; i + 1 < ring_size; i++) {
        missing_area += turn(ring[0], ring[i], ring[i + 1]);
    }
    int covers = 0;
    for (size_t i = 0; i < mesh.triangle_count; i++) {
        const uint32_t *at = &mesh.indices[3 * i];
        const point corners[] = {ring[at[0]], ring[at[1]], ring[at[2]]};
        double area = turn(corners[0], corners[1], corners[2]) * (view < TILT_COUNT ? 1 : -1);
        assert_true(area >= 0);
        missing_area -= area;
        covers += encloses(corners, 3, probe);
    }
    assert_true(missing_area == 0);
    assert_int_equal(covers, encloses(ring, ring_size, probe));
    mesh_file_free(&mesh);
}

static void expect_cover_from_every_corner(const char *coordinates) {
    ring_size = 0;
    for (const char *at = coordinates; at[0] != '\0'; at += at[2] == '\0' ? 2 : 3) {
        add(at[0] - '0', at[1] - '0');
    }
    for (size_t i = 0; i < VIEW_COUNT * ring_size; i++) {
        expect_exact_cover(i / VIEW_COUNT, (int)(i % VIEW_COUNT));
    }
}

/* Each pair of digits is a corner's x and y. */
static void awkward_outlines_are_covered(void **state) {
    (void)state;
    static const char *const outlines[] = {
        "00 42 04 12",                                     /* a dart */
        "00 10 20 30 31 32 22 12 02 01",                   /* corners in line */
        "00 00 40 40 44 22 22 04 00",                      /* repeated corners */
        "00 60 66 06 00 22 24 44 42 22",                   /* a keyhole */
        "00 90 99 09 00 13 44 46 66 64 44 13",             /* a keyhole with a bent cut */
        "00 90 95 05 00 11 13 33 31 51 53 73 71 51 31 11", /* two holes on one cut */
        "00 30 22 42 30 60 66 06",                         /* a hole that touches the rim */
        "00 20 22 42 44 24 22 02",                         /* two squares that share a corner */
        "00 20 22 52 55 75 77 57 55 52 22 02",             /* two squares and a bent thread */
        "00 40 42 72 42 44 04",                            /* a spike */
        "00 11 22 33 22",                                  /* no area at all */
    };
    for (size_t i = 0; i < COUNT_OF(outlines); i++) {
        expect_cover_from_every_corner(outlines[i]);
    }
}

/* Grows the ring by the grid cell to the right of one edge, if that cell is free. */
static void grow_by_a_cell(bool taken[GRID][GRID]) {
    size_t edge = (size_t)random_below((int)ring_size);
    point from = ring[edge];
    point to = ring[(edge + 1) % ring_size];
    point out = {to.y - from.y, from.x - to.x};
    int column = (int)floor((from.x + to.x + out.x) / 2);
    int row = (int)floor((from.y + to.y + out.y) / 2);
    if (column < 0 || row < 0 || column >= GRID || row >= GRID || taken[column][row]) {
        return;
    }
    taken[column][row] = true;
    for (size_t i = ring_size - 1; i > edge; i--) {
        ring[i + 2] = ring[i];
    }
    ring[edge + 1] = (point){from.x + out.x, from.y + out.y};
    ring[edge + 2] = (point){to.x + out.x, to.y + out.y};
    ring_size += 2;
}

/* So that corners also touch the middles of edges. */
static void drop_some_straight_corners(void) {
    size_t kept = 1;
    for (size_t i = 1; i < ring_size; i++) {
        if (turn(ring[kept - 1], ring[i], ring[(i + 1) % ring_size]) != 0 || random_below(2) == 0) {
            ring[kept++] = ring[i];
        }
    }
    ring_size = kept;
}

/* These are full of slits, pinches, holes and corners in line. */
static void random_clumps_of_cells_are_covered(void **state) {
    (void)state;
    for (int round = 0; round < 2000; round++) {
        bool taken[GRID][GRID] = {[3][3] = true};
        ring_size = 0;
        add(3, 3);
        add(4, 3);
        add(4, 4);
        add(3, 4);
        for (int i = random_below(200); i > 0; i--) {
            grow_by_a_cell(taken);
        }
        if (round % 2 == 1) {
            drop_some_straight_corners();
        }
        expect_exact_cover((size_t)random_below((int)ring_size), random_below(VIEW_COUNT));
    }
}

static void a_huge_comb_is_covered(void **state) {
    (void)state;
    ring_size = 0;
    for (int x = MAX_CORNERS / 2 - 2; x > 0; x -= 2) {
        add(x, 1);
        add(x, 100 + random_below(1000));
        add(x - 1, 100 + random_below(1000));
        add(x - 1, 1);
    }
    add(0, 0);
    add(MAX_CORNERS, 0);
    expect_exact_cover(0, 0);
}

static void a_face_that_crosses_itself_still_ends(void **state) {
    (void)state;
    ring_size = 0;
    for (int i = 0; i < 200; i++) {
        add(random_below(100), random_below(100));
    }
    mesh_file mesh = read_ring(0, 0);
    assert_int_equal(mesh.triangle_count, 198);
    mesh_file_free(&mesh);
}

static void a_face_that_winds_over_itself_is_still_split(void **state) {
    (void)state;
    ring_size = 0;
    for (int lap = 0; lap < 100; lap++) {
        add(0, 0);
        add(1, 0);
        add(1, 1);
        add(0, 1);
    }
    mesh_file mesh = read_ring(0, 0);
    assert_int_equal(mesh.triangle_count, 398);
    mesh_file_free(&mesh);
}

static void a_warped_face_keeps_its_notch(void **state) {
    (void)state;
    mesh_file mesh = read_good_text("v 0 0 0\nv 4 0 1\nv 4 4 0\nv 2 1 0.5\nv 0 4 1\nf 1 2 3 4 5\n");
    for (size_t i = 0; i < 3; i++) {
        const uint32_t *at = &mesh.indices[3 * i];
        assert_true(at[0] == 3 || at[1] == 3 || at[2] == 3);
    }
    mesh_file_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_outlines_are_covered),
        cmocka_unit_test(random_clumps_of_cells_are_covered),
        cmocka_unit_test(a_huge_comb_is_covered),
        cmocka_unit_test(a_face_that_crosses_itself_still_ends),
        cmocka_unit_test(a_face_that_winds_over_itself_is_still_split),
        cmocka_unit_test(a_warped_face_keeps_its_notch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
