/* A later text lies later in the buffer, which is how the sort tells the latest of one id. */
#include "api/hosting/body_texts.h"

#include "api/schema/write_body.h"
#include "api/wire/json_output.h"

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

size_t body_texts_add(body_texts *self, const col_world *core, const char *id) {
    text_place place = {.start = self->texts.size};
    buffer_append(&self->texts, id, strlen(id) + 1);
    size_t document_start = self->texts.size;
    col_body body;
    if (col_world_get(core, id, &body) == COL_OK) {
        value_writer out = {.buffer = &self->texts, .format = self->format};
        write_body(&out, &body, col_world_describe(core).dimensions);
    }
    place.document_size = self->texts.size - document_start;
    buffer_append(&self->places, (const char *)&place, sizeof place);
    if (self->places.state != BUFFER_OK) {
        self->texts.state = self->places.state;
    }
    return self->texts.size - place.start;
}

static int compare_places(const void *first, const void *second, void *texts) {
    size_t a = ((const text_place *)first)->start;
    size_t b = ((const text_place *)second)->start;
    int order = strcmp((char *)texts + a, (char *)texts + b);
    return order != 0 ? order : (a > b) - (a < b);
}

static void write_document(value_writer *out, const char *document, size_t size) {
    if (out->format == FORMAT_JSON) {
        json_put_raw(out->buffer, NULL, document, size);
    } else {
        begin_packed_value(out, NULL);
        buffer_append(out->buffer, document, size);
    }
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
            write_document(out, id + strlen(id) + 1, places[i].document_size);
        }
    }
    end_array(out);
}
