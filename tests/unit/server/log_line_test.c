/* A log line is one line of JSON, whatever bytes go into it. jansson is the judge. */
#include "server/log_line.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static log_line line_of(const log_field *fields) {
    log_line line;
    log_line_format(&line, (struct timespec){86400, 5000000}, LOG_WARNING, "hello", fields);
    return line;
}

static void assert_one_line_of_json(log_line line) {
    json_t *object = json_loadb(line.text, line.length, 0, NULL);
    assert_true(json_is_object(object));
    assert_ptr_equal(strchr(line.text, '\n'), line.text + line.length - 1);
    json_decref(object);
}

static void members_come_in_order(void **state) {
    (void)state;
    log_field fields[] = {{"text", .text = "é\"\n\xFF"}, {"number", .number = 404}, {0}};
    assert_string_equal(line_of(fields).text,
                        "{\"time\":\"1970-01-02T00:00:00.005Z\",\"level\":\"warning\","
                        "\"message\":\"hello\",\"text\":\"é\\\"\\u000a\\u00ff\",\"number\":404}\n");
}

static void any_bytes_give_json(void **state) {
    (void)state;
    unsigned seed = 1;
    for (int round = 0; round < 2000; round++) {
        char text[256] = "";
        for (int i = 0, length = rand_r(&seed) % 255; i < length; i++) {
            text[i] = (char)(1 + rand_r(&seed) % 255);
        }
        assert_one_line_of_json(line_of((log_field[]){{"text", .text = text}, {0}}));
    }
}

static void too_much_is_cut_short(void **state) {
    (void)state;
    char text[5000] = "";
    memset(text, '\x01', sizeof text - 1);
    log_field fields[21] = {0};
    for (size_t i = 0; i < 20; i++) {
        fields[i] = (log_field){text, .text = text};
    }
    log_line line = line_of(fields);
    assert_one_line_of_json(line);
    assert_non_null(strstr(line.text, "\\u0001...\""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(members_come_in_order),
        cmocka_unit_test(any_bytes_give_json),
        cmocka_unit_test(too_much_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
