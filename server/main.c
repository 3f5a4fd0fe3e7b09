/* The collided program. It exits with 0 on success, 1 on failure and 2 on misuse. */
#include "server/commands/commands.h"
#include "server/log.h"
#include "server/replay/playback.h"
#include "server/server.h"

#include "collide.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

/* Done before any thread starts, so that all of them inherit it. */
static sigset_t block_stop_signals(void) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signals;
}

static bool serve(const server_options *options, failure *why) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a limit on the size of files is then a failed write */
    signal(SIGCHLD, SIG_DFL); /* left ignored by a parent, it would hide how a decoder ended */
    sigset_t stop_signals = block_stop_signals();
    if (!log_start(options->log_level)) {
        return fail_with(why, "cannot start a thread");
    }
    options_warn_of_misspellings(environ);
    bool served = server_run(options, &stop_signals, why);
    log_stop();
    return served;
}

static bool run_command(const server_options *options, failure *why) {
    switch (options->command) {
    case COMMAND_TOKEN:
        return command_token(options, why);
    case COMMAND_HEALTH:
        return command_health(options, why);
    case COMMAND_REPLAY:
        return options->replay.is_served ? serve(options, why) : command_replay(options, why);
    case COMMAND_TUNE:
        return command_tune(options, why);
    default:
        return serve(options, why);
    }
}

/*
 * Nothing is told in local time. But libzip converts each entry's date, and with no TZ glibc would
 * look at /etc/localtime every time, under a lock that the log needs too.
 */
static bool fix_time_zone(void) {
    if (setenv("TZ", "UTC0", 1) != 0) {
        return false;
    }
    tzset();
    return true;
}

int main(int count, char **arguments) {
    if (!fix_time_zone()) {
        fputs("collided: there is no memory to start in\n", stderr);
        return EXIT_FAILURE;
    }
    server_options options;
    failure why;
    if (!options_parse(&options, count > 0 ? arguments + 1 : arguments, environ, &why) ||
        (options.replay.overrides.count > 0 && !check_overrides(&options.replay.overrides, &why))) {
        fprintf(stderr, "collided: %s\nSee 'collided --help'.\n", why.text);
        return EXIT_USAGE;
    }
    if (options.help) {
        options_print_help(stdout);
    } else if (options.version) {
        puts("collided " COL_VERSION);
    } else if (!run_command(&options, &why)) {
        fprintf(stderr, "collided: %s\n", why.text);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
