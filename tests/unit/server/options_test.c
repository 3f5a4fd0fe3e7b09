/* Flags and variables: what they set, and what is said of a bad one. */
#include "server/options/options.h"

#include <stdlib.h>
#include <string.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define WORDS(...) ((char *[]){__VA_ARGS__, NULL})

static char *NONE[] = {NULL};

static server_options parsed(char **arguments, char **environment) {
    server_options options;
    failure why = {""};
    if (!options_parse(&options, arguments, environment, &why)) {
        fail_msg("%s", why.text);
    }
    return options;
}

static failure refused(char **arguments, char **environment, const char *expected) {
    server_options options;
    failure why = {""};
    assert_false(options_parse(&options, arguments, environment, &why));
    if (!strstr(why.text, expected)) {
        fail_msg("'%s' lacks '%s'", why.text, expected);
    }
    return why;
}

static void defaults_are_private_and_bounded(void **state) {
    (void)state;
    server_options options = parsed(NONE, NONE);
    assert_string_equal(options.listen.host, "127.0.0.1");
    assert_int_equal(options.listen.port, 8080);
    assert_false(options.insecure);
    assert_true(options.request_seconds == 30);
    assert_in_range(options.memory, 1 << 20, SIZE_MAX / 2);
}

static void each_limit_has_its_own_flag(void **state) {
    (void)state;
    api_limits limits =
        parsed(WORDS("--max-json-bytes=1", "--max-json-depth=2", "--max-mesh-bytes=3",
                     "--max-mesh-triangles=4", "--max-batch-items=5", "--max-hull-points=6",
                     "--max-world-bodies=7", "--max-request-memory=8", "--max-work-seconds=9"),
               NONE)
            .limits;
    size_t got[] = {limits.json_bytes,     limits.json_depth,     limits.mesh_bytes,
                    limits.mesh_triangles, limits.batch_items,    limits.hull_points,
                    limits.world_bodies,   limits.request_memory, (size_t)limits.work_seconds};
    for (size_t i = 0; i < sizeof got / sizeof *got; i++) {
        assert_int_equal(got[i], i + 1);
    }
}

static void a_flag_wins_over_its_variable(void **state) {
    (void)state;
    server_options options =
        parsed(WORDS("--max-queue", "7", "--cors-origin", "http://a.test", "--insecure=false"),
               WORDS("COLLIDED_MAX_QUEUE=nonsense", "COLLIDED_CORS_ORIGIN=http://b.test",
                     "COLLIDED_INSECURE=1", "COLLIDED_LOOPS=3", "COLLIDED_TOKEN=a=b"));
    assert_int_equal(options.queue, 7);
    assert_int_equal(options.cors_origins.count, 1);
    assert_false(options.insecure);
    assert_int_equal(options.loops, 3);
    assert_string_equal(options.token, "a=b");
}

static void empty_and_unknown_variables_are_passed_over(void **state) {
    (void)state;
    char **environment = WORDS("COLLIDED_TOKEN=", "COLLIDED_PORT=tcp://x", "COLLIDED_", "TOKEN=x");
    assert_null(parsed(NONE, environment).token);
}

static void sizes_and_times_take_units(void **state) {
    (void)state;
    assert_int_equal(parsed(WORDS("--max-memory", "1.5GiB"), NONE).memory, 3U << 29);
    assert_int_equal(parsed(WORDS("--max-memory", "512Mi"), NONE).memory, 512 << 20);
    assert_int_equal(parsed(WORDS("--max-memory", "2 mb"), NONE).memory, 2000000);
    assert_true(parsed(WORDS("--idle-timeout", "250ms"), NONE).idle_seconds == 0.25);
    assert_true(parsed(WORDS("--idle-timeout", "2m"), NONE).idle_seconds == 120);
}

static void one_request_may_have_half_of_all_memory(void **state) {
    (void)state;
    assert_int_equal(parsed(WORDS("--max-memory", "64M"), NONE).limits.request_memory, 32 << 20);
}

static void origins_are_kept_as_browsers_send_them(void **state) {
    (void)state;
    name_list list = parsed(WORDS("--cors-origin", "https://a.test:443/, http://b.test:443",
                                  "--cors-origin", "http://[::1]:80"),
                            NONE)
                         .cors_origins;
    assert_int_equal(list.count, 3);
    assert_string_equal(list.names[0], "https://a.test");
    assert_string_equal(list.names[1], "http://b.test:443");
    assert_string_equal(list.names[2], "http://[::1]");
}

static void bad_values_are_named(void **state) {
    (void)state;
    static char *const BAD[][2] = {{"--listen", "8080"},
                                   {"--listen", ":8080"},
                                   {"--listen", "host:65536"},
                                   {"--listen", "::1:80"},
                                   {"--listen", "http://a:1"},
                                   {"--loops", "0"},
                                   {"--loops", "1.5"},
                                   {"--loops", "-1"},
                                   {"--workers", "1025"},
                                   {"--max-memory", "1e999"},
                                   {"--max-memory", "nan"},
                                   {"--max-memory", "12 parsecs"},
                                   {"--idle-timeout", "0"},
                                   {"--idle-timeout", "25h"},
                                   {"--log-level", "loud"},
                                   {"--cors-origin", "a.test"},
                                   {"--cors-origin", "http://"},
                                   {"--cors-origin", "http://a/b"},
                                   {"--allow-host", "a/b"},
                                   {"--allow-host", ""},
                                   {"--token", ""}};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        failure why = refused(WORDS(BAD[i][0], BAD[i][1]), NONE, " must be ");
        assert_non_null(strstr(why.text, BAD[i][0]));
    }
    refused(NONE, WORDS("COLLIDED_INSECURE=maybe"), "COLLIDED_INSECURE must be true or false");
}

static void a_misspelt_flag_gets_a_suggestion(void **state) {
    (void)state;
    refused(WORDS("--wrokers", "2"), NONE, "did you mean --workers?");
    refused(WORDS("--port", "80"), NONE, "did you mean --listen?");
    refused(WORDS("--cors"), NONE, "did you mean --cors-origin?");
    assert_null(strstr(refused(WORDS("--zzzzzzzz"), NONE, "no flag").text, "mean"));
    assert_null(strstr(refused(WORDS("--tokn=hush"), NONE, "--token?").text, "hush"));
}

static void incomplete_commands_are_explained(void **state) {
    (void)state;
    refused(WORDS("--listen"), NONE, "--listen HOST:PORT");
    refused(WORDS("--token", "--insecure"), NONE, "--token needs a value");
    refused(WORDS("serve"), NONE, "expected a flag");
    refused(WORDS("--tls-key", "k"), NONE, "both --tls-cert and --tls-key");
    refused(WORDS("--token", "t"), WORDS("COLLIDED_TOKEN_FILE=f"), "keep one");
}

static void assert_data_folder(char **arguments, const char *expected) {
    server_options options = parsed(arguments, NONE);
    char path[64];
    failure why;
    assert_true(options_data_folder(&options, path, sizeof path, &why));
    assert_string_equal(path, expected);
}

static void data_goes_to_the_users_own_folder(void **state) {
    (void)state;
    setenv("HOME", "/home/player", 1);
    setenv("XDG_DATA_HOME", "relative", 1);
    assert_data_folder(NONE, "/home/player/.local/share/collided");
    setenv("XDG_DATA_HOME", "/data", 1);
    assert_data_folder(NONE, "/data/collided");
    assert_data_folder(WORDS("--data", "here"), "here");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_private_and_bounded),
        cmocka_unit_test(each_limit_has_its_own_flag),
        cmocka_unit_test(a_flag_wins_over_its_variable),
        cmocka_unit_test(empty_and_unknown_variables_are_passed_over),
        cmocka_unit_test(sizes_and_times_take_units),
        cmocka_unit_test(one_request_may_have_half_of_all_memory),
        cmocka_unit_test(origins_are_kept_as_browsers_send_them),
        cmocka_unit_test(bad_values_are_named),
        cmocka_unit_test(a_misspelt_flag_gets_a_suggestion),
        cmocka_unit_test(incomplete_commands_are_explained),
        cmocka_unit_test(data_goes_to_the_users_own_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
