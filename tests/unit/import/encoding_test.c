/* Text is UTF-8 or what its byte-order mark says, and anything else is explained. */
#include "tests/unit/import/mesh_support.h"

#define SHORT_OBJ "v 10 20 30\nf 1 1 1\n"
/* Long enough to be taken for binary STL. */
#define LONG_OBJ "# \u5730\u56F3 \U0001F3E0\no caf\u00E9\n" SHORT_OBJ "# the end of the level\n"
#define TRIANGLE "10 20 30, 10 20 30, 10 20 30"

static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};

static void marked_text_is_read(void **state) {
    (void)state;
    static const char *const texts[] = {BYTE_ORDER_MARK LONG_OBJ, BYTE_ORDER_MARK
                                        "{\"vertices\": [10, 20, 30], \"triangles\": [0, 0, 0]}"};
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        for (size_t text = 0; text < COUNT_OF(texts); text++) {
            sample file = sample_encoded(texts[text], encodings[i]);
            expect_triangles(read_good_sample(&file), TRIANGLE);
        }
    }
}

static void latin1_names_and_comments_are_read(void **state) {
    (void)state;
    expect_triangles(read_good_text("# \xA9 Ren\xE9\no caf\xE9\n" SHORT_OBJ), TRIANGLE);
}

static void wide_text_needs_a_mark(void **state) {
    (void)state;
    for (size_t i = 1; i < COUNT_OF(encodings); i++) {
        sample files[] = {sample_encoded(SHORT_OBJ, encodings[i]),
                          sample_encoded(LONG_OBJ, encodings[i])};
        expect_invalid_sample(&files[0], "mark is missing");
        expect_invalid_sample(&files[1], "mark is missing");
    }
}

static void a_wrong_mark_is_blamed(void **state) {
    (void)state;
    for (size_t claimed = 0; claimed < COUNT_OF(encodings); claimed++) {
        for (size_t actual = 0; actual < COUNT_OF(encodings); actual++) {
            sample file = sample_encoded(BYTE_ORDER_MARK, encodings[claimed]);
            sample text =
                sample_encoded(SHORT_OBJ SHORT_OBJ SHORT_OBJ SHORT_OBJ, encodings[actual]);
            sample_bytes(&file, text.data, text.size);
            if (claimed != actual) {
                expect_invalid_sample(&file, "byte-order mark");
            }
        }
    }
}

static void damaged_utf16_is_refused(void **state) {
    (void)state;
    sample file = sample_encoded(BYTE_ORDER_MARK SHORT_OBJ, "UTF-16BE");
    sample_text(&file, "\xDC");
    expect_invalid_sample(&file, "says UTF-16BE");
    sample_text(&file, "\x01");
    expect_invalid_sample(&file, "says UTF-16BE");
}

static void conversion_is_limited(void **state) {
    (void)state;
    sample file = sample_encoded(BYTE_ORDER_MARK LONG_OBJ, "UTF-32LE");
    mesh_file_options options = default_mesh_options();
    options.max_memory = file.size;
    expect_refusal(&file, options, (refusal){MESH_FILE_TOO_COMPLEX, "memory", ""});
    col_work work = {.remaining = 1};
    options.work = &work;
    expect_refusal(&file, options, (refusal){MESH_FILE_TOO_COMPLEX, "more work", ""});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marked_text_is_read),
        cmocka_unit_test(latin1_names_and_comments_are_read),
        cmocka_unit_test(wide_text_needs_a_mark),
        cmocka_unit_test(a_wrong_mark_is_blamed),
        cmocka_unit_test(damaged_utf16_is_refused),
        cmocka_unit_test(conversion_is_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
