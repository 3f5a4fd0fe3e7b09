/* Stored meshes with names, and heightfields: their bytes, their memory, and failing allocations.
 */
#include "api/hosting/service.h"
#include "api/storing/mesh_format.h"
#include "tests/unit/api/api_support.h"
#include "tests/unit/api/memory_storage.h"
#include "tests/unit/failing_allocations.h"

#include <stdlib.h>

#define PUT "PUT /v1/meshes/m"
#define NODES "GET /v1/meshes/m/nodes"
#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 0 1\n"
#define FACE "f 1 2 3\n"

static const char *const FILES[] = {
    CORNERS "o lawn\nusemtl grass\n" FACE "o spawn\n",
    "{'heights':[[0,1,2],[3,4,null]]}",
    "{'columns':2,'top':9,'samples':'data:;base64,AAD//wAAAAA='}",
};

static int set_up(void **state) {
    *state = create_stored_service();
    return 0;
}

static col_status decode_stored(stored_mesh **mesh) {
    item_reader in;
    item_reader_open(&in, &stored.calls, ITEM_MESH, "m");
    col_status status = decode_mesh("m", &in, mesh);
    item_reader_close(&in);
    return status;
}

static void expect_stored_bytes(const stored_mesh *mesh) {
    shared_names *names = name_slot_acquire(mesh->names);
    encoded_mesh again = encode_mesh(mesh, shared_names_view(names));
    byte_buffer held = {.limit = SIZE_MAX};
    while (held.size < stored.end) {
        stored.calls.read(&stored.calls, &(storage_item){.end = stored.end}, held.size, &held);
    }
    assert_int_equal(again.size, held.size);
    assert_memory_equal(again.bytes, held.bytes, held.size);
    free(held.bytes);
    free(again.memory);
    shared_names_release(names);
}

static void it_loads_in_small_reads_and_a_lack_of_memory_is_no_damage(void **state) {
    stored.read_size = 3;
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        assert_in_range(ask(*state, PUT, FILES[i]).status, 200, 201);
        stored_mesh *mesh = NULL;
        for (size_t allowed = 0; !mesh; allowed++) {
            fail_allocations_after(allowed);
            col_status status = decode_stored(&mesh);
            stop_failing_allocations();
            assert_int_equal(status, mesh ? COL_OK : COL_NO_MEMORY);
        }
        expect_stored_bytes(mesh);
        stored_mesh_release(mesh);
        while (--stored.end > 0) {
            assert_int_equal(decode_stored(&mesh), COL_INVALID);
        }
    }
}

static void names_that_cannot_be_saved_change_nothing(void **state) {
    const api_service *service = *state;
    expect_answer(ask(*state, PUT, CORNERS "o old\n" FACE), 201, "");
    size_t held = service->held.present;
    stored.refuses_writes = true;
    expect_answer(ask(*state, PUT, FILES[0]), 503, "storage_failed");
    stored.refuses_writes = false;
    for (size_t allowed = 0, status = 503; status != 200; allowed++) {
        expect_answer(ask(*state, NODES, NULL), 200, "'old'");
        assert_int_equal(service->held.present, held);
        fail_allocations_after(allowed);
        status = ask(*state, PUT, FILES[0]).status;
        stop_failing_allocations();
    }
    expect_answer(ask(*state, NODES, NULL), 200, "'spawn'");
}

static void names_count_as_memory(void **state) {
    api_service *service = *state;
    char *many = repeated(CORNERS FACE, "\no node %zu", 10000, "");
    expect_answer(ask(*state, PUT, CORNERS FACE), 201, "");
    size_t bare = service->held.present;
    expect_answer(ask(*state, PUT, many), 200, "");
    assert_true(service->held.present > bare + 10000 * sizeof(mesh_node));
    expect_answer(ask(*state, PUT, CORNERS FACE), 200, "");
    assert_int_equal(service->held.present, bare);
    service->held.capacity = 1 << 20;
    assert_int_not_equal(ask(*state, PUT, many).status, 200);
    expect_answer(ask(*state, NODES, NULL), 200, "[]");
    free(many);
}

#define STORED_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, destroy_service)

int main(void) {
    const struct CMUnitTest tests[] = {
        STORED_TEST(it_loads_in_small_reads_and_a_lack_of_memory_is_no_damage),
        STORED_TEST(names_that_cannot_be_saved_change_nothing),
        STORED_TEST(names_count_as_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
