/* A later text lies later in the buffer, which is how the sort tells the latest of one id. */
#include "api/hosting/body_texts.h"

#include "api/schema/write_body.h"
#include "api/wire/convert.h"

#include <stdlib.h>
#include <string.h>

typedef struct text_place {
    size_t start;
    size_t document_size; /* 0 for a body that is gone */
} text_place;

body_texts body_texts_open(wire_format format, size_t limit) {
    return (body_texts){.format = format, .texts = {.limit = limit}, .places = {.limit = SIZE_MAX}};
}

void body_texts_close(body_texts *self) {
    free(self->texts.bytes);
    free(self->places.bytes);
}

size_t body_texts_begin(body_texts *self, const char *id) {
    size_t start = self->texts.size;
    buffer_append(&self->texts, id, strlen(id) + 1);
    return start;
}

size_t body_texts_end(body_texts *self, size_t start) {
    size_t size = self->texts.size - start;
    if (self->texts.state == BUFFER_OK) {
        text_place place = {start, size - strlen(self->texts.bytes + start) - 1};
        buffer_append(&self->places, (const char *)&place, sizeof place);
        self->texts.state = self->places.state;
    }
    return size;
}

size_t body_texts_add(body_texts *self, const col_world *core, const char *id) {
    size_t start = body_texts_begin(self, id);
    col_body body;
    if (col_world_get(core, id, &body) == COL_OK) {
        value_writer out = {.buffer = &self->texts, .format = self->format};
        write_body(&out, &body, col_world_describe(core).dimensions);
    }
    return body_texts_end(self, start);
}

static int compare_places(const void *first, const void *second, void *texts) {
    size_t a = ((const text_place *)first)->start;
    size_t b = ((const text_place *)second)->start;
    int order = strcmp((char *)texts + a, (char *)texts + b);
    return order != 0 ? order : (a > b) - (a < b);
}

void body_texts_write(body_texts *self, value_writer *out, const char *key) {
    text_place *places = (text_place *)self->places.bytes;
    size_t count = self->places.size / sizeof *places;
    char *texts = self->texts.bytes;
    if (count > 0) {
        qsort_r(places, count, sizeof *places, compare_places, texts);
    }
    begin_array(out, key);
    for (size_t i = 0; i < count; i++) {
        const char *id = texts + places[i].start;
        bool is_latest = i + 1 == count || strcmp(id, texts + places[i + 1].start) != 0;
        if (is_latest && places[i].document_size > 0) {
            write_encoded(out, NULL, self->format, id + strlen(id) + 1, places[i].document_size,
                          NUMBERS_BY_KEY);
        }
    }
    end_array(out);
}
