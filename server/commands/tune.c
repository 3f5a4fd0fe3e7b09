/* `collided tune` prints, for each layer of movers, the settings that fit its recorded play. */
#include "server/commands/commands.h"
#include "server/replay/limits.h"
#include "server/tuning/report.h"

#include <stdlib.h>

typedef struct tuner {
    sample played;
    sample_file *files;
    size_t opened;
    progress shown;
    size_t unsound_files;
} tuner;

/* A file that ends early still counts as far as it goes. */
static bool load_file(tuner *self, const char *path, const api_limits *limits, failure *why) {
    recording_reader *reader = recording_reader_open(path, limits->json_bytes, why);
    if (!reader) {
        return false;
    }
    sample_file *file = &self->files[self->opened++];
    file->path = path;
    bool is_loaded = (replayer_open(&file->played, limits) || fail_with(why, "out of memory")) &&
                     sample_add(&self->played, file, reader, &self->shown, why);
    progress_clear(&self->shown);
    replayer_warn_of_invalid(&file->played, path);
    if (reader->has_failed) {
        fprintf(stderr, "collided: %s\n", reader->why.text);
        self->unsound_files++;
    }
    recording_reader_close(reader);
    return is_loaded;
}

static bool report_layer(tuner *self, size_t layer, byte_buffer *text) {
    trials tried;
    trials_open(&tried, &self->played, layer, &self->shown);
    tuning found = tune_layer(&tried);
    write_layer_report(text, &tried, &found);
    trials_close(&tried);
    return !tried.has_failed && text->state == BUFFER_OK;
}

static bool print_report(tuner *self, failure *why) {
    byte_buffer text = {.limit = SIZE_MAX};
    bool going = true;
    for (size_t i = 0; going && i < sample_layer_count(&self->played); i++) {
        going = sample_layer_at(&self->played, i)->claims == 0 || report_layer(self, i, &text);
    }
    progress_clear(&self->shown);
    bool has_layers = text.size > 0;
    if (going && has_layers) {
        printf("{\"layers\":{%.*s\n}}\n", (int)text.size, text.bytes);
    }
    free(text.bytes);
    if (!going || !has_layers) {
        return fail_with(why, "%s",
                         going ? "no mover made a claim, so there is nothing to tune"
                               : "out of memory");
    }
    return fflush(stdout) == 0 || fail_with(why, "cannot write to standard output");
}

bool command_tune(const server_options *options, failure *why) {
    const replay_options *asked = &options->replay;
    api_limits limits = limits_for_replay(&options->limits, options->memory);
    tuner self = {sample_open(), calloc(asked->file_count, sizeof(sample_file)),
                  .shown = progress_begin()};
    bool going = self.files || fail_with(why, "out of memory");
    for (size_t i = 0; going && self.files && i < asked->file_count; i++) {
        going = load_file(&self, asked->files[i], &limits, why);
    }
    going = going && print_report(&self, why);
    progress_clear(&self.shown);
    for (size_t i = 0; i < self.opened; i++) {
        replayer_close(&self.files[i].played);
    }
    free(self.files);
    sample_close(&self.played);
    return going && (self.unsound_files == 0 ||
                     fail_with(why, "the settings are for only as much as could be read"));
}
