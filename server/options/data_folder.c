/* Chooses the data folder: --data, or else the one that the XDG convention gives this user. */
#include "server/options/options.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *home_folder(void) {
    const char *home = getenv("HOME");
    if (home && home[0] != '\0') {
        return home;
    }
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : NULL;
}

bool options_data_folder(const server_options *options, char *path, size_t size, failure *why) {
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = home_folder();
    if (options->data && strstr(options->data, "://")) {
        return fail_with(why, "--data takes a folder; give a database's URL to --store");
    }
    int length = 0;
    if (options->data) {
        length = snprintf(path, size, "%s", options->data);
    } else if (data_home && data_home[0] == '/') {
        length = snprintf(path, size, "%s/collided", data_home);
    } else if (home) {
        length = snprintf(path, size, "%s/.local/share/collided", home);
    } else {
        return fail_with(why, "this user has no home folder; choose a data folder with --data");
    }
    return (size_t)length < size ||
           fail_with(why, "the data folder's path is too long; choose another with --data");
}
