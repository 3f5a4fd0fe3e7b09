/* A mesh gives back what it was made from, or reports the allocation that failed. */
#include "tests/unit/core/specimens.h"
#include "tests/unit/failing_allocations.h"

enum { MOST_VERTICES = 400, MOST_TRIANGLES = 900, FILLS_A_HUGE_PAGE = 40000 };

typedef struct geometry {
    col_vec vertices[MOST_VERTICES];
    uint32_t indices[3 * FILLS_A_HUGE_PAGE];
    size_t vertex_count, triangle_count;
} geometry;

/* Some vertices are shared widely, some go unused, and some triangles repeat a corner. */
static void make_geometry(geometry *made, int vertex_count, int triangle_count) {
    made->vertex_count = (size_t)vertex_count;
    made->triangle_count = (size_t)triangle_count;
    for (int i = 0; i < vertex_count; i++) {
        made->vertices[i] = any_vector(3, 50);
    }
    for (int i = 0; i < 3 * triangle_count; i++) {
        made->indices[i] = (uint32_t)random_whole(0, vertex_count - 1);
    }
}

static col_status create(const geometry *given, col_shape *mesh) {
    return col_mesh_create(given->vertices, given->vertex_count, given->indices,
                           given->triangle_count, NULL, mesh);
}

static void assert_holds(const col_shape *mesh, const geometry *given) {
    static geometry back;
    col_mesh_info info = col_mesh_describe(mesh->as.mesh);
    assert_int_equal(info.vertex_count, given->vertex_count);
    assert_int_equal(info.triangle_count, given->triangle_count);
    col_mesh_geometry(mesh->as.mesh, back.vertices, back.indices);
    assert_memory_equal(back.vertices, given->vertices, given->vertex_count * sizeof(col_vec));
    assert_memory_equal(back.indices, given->indices, 3 * given->triangle_count * sizeof(uint32_t));
}

static void a_mesh_gives_back_its_geometry(void **state) {
    (void)state;
    static geometry given;
    for (int round = 0; round < property_rounds(60); round++) {
        make_geometry(&given, random_whole(1, MOST_VERTICES),
                      random_whole(1, round % 2 ? 9 : MOST_TRIANGLES));
        col_shape mesh;
        assert_int_equal(create(&given, &mesh), COL_OK);
        assert_holds(&mesh, &given);
        col_shape_release(&mesh);
    }
}

static size_t create_despite_failures(int triangle_count) {
    static geometry given;
    make_geometry(&given, MOST_VERTICES, triangle_count);
    col_shape mesh;
    size_t allowed = 0;
    for (bool refused = true; refused; allowed++) {
        fail_allocations_after(allowed);
        col_status status = create(&given, &mesh);
        refused = stop_failing_allocations();
        assert_int_equal(status, refused ? COL_NO_MEMORY : COL_OK);
    }
    assert_true(allowed > 8);
    assert_holds(&mesh, &given);
    size_t bytes = col_mesh_describe(mesh.as.mesh).bytes;
    col_shape_release(&mesh);
    return bytes;
}

static void every_failed_allocation_is_reported(void **state) {
    (void)state;
    create_despite_failures(200);
    assert_true(create_despite_failures(FILLS_A_HUGE_PAGE) > 3 << 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_gives_back_its_geometry),
        cmocka_unit_test(every_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
