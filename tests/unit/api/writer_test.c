/* The JSON writer: commas, numbers, escapes and its limit. */
#include "api/wire/writer.h"
#include "tests/unit/api/api_support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void expect_written(byte_buffer *out, const char *expected) {
    buffer_append(out, "", 1);
    assert_int_equal(out->state, BUFFER_OK);
    assert_string_equal(out->bytes, expected);
    free(out->bytes);
}

static void commas_fall_between_values(void **state) {
    (void)state;
    byte_buffer bytes = {.limit = SIZE_MAX};
    value_writer out = json_writer_to(&bytes);
    begin_object(&out, NULL);
    begin_array(&out, "a");
    end_array(&out);
    write_text(&out, "b", "[");
    write_key(&out, "c\"");
    begin_array(&out, NULL);
    write_bool(&out, NULL, true);
    write_integer(&out, NULL, INT64_MIN);
    write_text(&out, NULL, NULL);
    end_array(&out);
    end_object(&out);
    expect_written(&bytes, "{\"a\":[],\"b\":\"[\",\"c\\\"\":[true,-9223372036854775808,null]}");
}

static void numbers_are_short_and_always_json(void **state) {
    (void)state;
    const double numbers[] = {0.1, -0.0, 100000, -2.5, 1e300, 5e-324, NAN, -INFINITY};
    byte_buffer bytes = {.limit = SIZE_MAX};
    value_writer out = json_writer_to(&bytes);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        write_number(&out, NULL, numbers[i]);
    }
    expect_written(&bytes, "0.1,0,100000,-2.5,1e+300,5e-324,null,null");
}

static void random_numbers_read_back_exactly(void **state) {
    (void)state;
    byte_buffer bytes = {.limit = SIZE_MAX};
    value_writer out = json_writer_to(&bytes);
    uint64_t bits = 1;
    for (int i = 0; i < 20000; i++) {
        bits = bits * 6364136223846793005U + 1442695040888963407U;
        double value = ldexp((double)(bits >> 11), (int)(bits % 160) - 130);
        bytes.size = 0;
        write_number(&out, NULL, value);
        buffer_append(&bytes, "", 1);
        assert_true(strtod(bytes.bytes, NULL) == value);
    }
    free(bytes.bytes);
}

static void text_is_escaped_and_mended(void **state) {
    (void)state;
    static const char text[] = "\"\\\n\x01\0é \xC3 \xED\xA0\x80";
    byte_buffer bytes = {.limit = SIZE_MAX};
    value_writer out = json_writer_to(&bytes);
    write_sized_text(&out, NULL, text, sizeof text - 1);
    expect_written(&bytes, "\"\\\"\\\\\\n\\u0001\\u0000é \\ufffd \\ufffd\\ufffd\\ufffd\"");
}

static void the_limit_stops_all_later_writes(void **state) {
    (void)state;
    byte_buffer bytes = {.limit = 100};
    value_writer out = json_writer_to(&bytes);
    for (int i = 0; i < 100; i++) {
        write_integer(&out, NULL, i);
    }
    size_t size = bytes.size;
    buffer_append(&bytes, "x", 1);
    assert_int_equal(bytes.state, BUFFER_OVER_LIMIT);
    assert_int_equal(bytes.size, size);
    assert_in_range(bytes.capacity, size, 100);
    free(bytes.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commas_fall_between_values),
        cmocka_unit_test(numbers_are_short_and_always_json),
        cmocka_unit_test(random_numbers_read_back_exactly),
        cmocka_unit_test(text_is_escaped_and_mended),
        cmocka_unit_test(the_limit_stops_all_later_writes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
