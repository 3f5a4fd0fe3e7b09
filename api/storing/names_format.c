/* They come before the geometry, so that a node of a cluster can read new names alone. */
#include "api/storing/names_format.h"

#include "api/import/mesh_file.h"

#include <stdlib.h>

/* A mesh without names begins with a count that is always lower. */
enum { NAMES_TAG = 'N' };
_Static_assert((int)NAMES_TAG > (int)MESH_FILE_MAX_SKIPPED, "the tag must be no count");

enum { NUMBER_BYTES = 4, RUN_BYTES = 12, NODE_BYTES = 145 };

static void put_node(byte_buffer *out, const mesh_node *node) {
    put_unsigned(out, node->name, NUMBER_BYTES);
    put_unsigned(out, node->extras, NUMBER_BYTES);
    put_unsigned(out, node->is_excluded, 1);
    put_vector(out, node->pose.position);
    put_rotation(out, node->pose.rotation);
    put_vector(out, node->scale);
    put_unsigned(out, node->triangle_count, 8);
    put_vector(out, node->min);
    put_vector(out, node->max);
}

void encode_names(byte_buffer *out, const mesh_names *names) {
    if (mesh_names_are_empty(names)) {
        return;
    }
    put_unsigned(out, NAMES_TAG, 1);
    put_unsigned(out, names->text_size, NUMBER_BYTES);
    put_unsigned(out, names->node_count, NUMBER_BYTES);
    put_unsigned(out, names->run_count, NUMBER_BYTES);
    buffer_append(out, names->texts, names->text_size);
    for (size_t i = 0; i < names->node_count; i++) {
        put_node(out, &names->nodes[i]);
    }
    for (size_t i = 0; i < names->run_count; i++) {
        put_unsigned(out, names->runs[i].first_triangle, NUMBER_BYTES);
        put_unsigned(out, names->runs[i].node, NUMBER_BYTES);
        put_unsigned(out, names->runs[i].material, NUMBER_BYTES);
    }
}

typedef struct names_head {
    bool is_present;
    mesh_names *counted;
} names_head;

static void take_head(byte_reader *in, void *taken) {
    names_head *head = taken;
    head->is_present = in->left == 0 || *in->next == NAMES_TAG;
    if (head->is_present) {
        take_unsigned(in, 1);
        head->counted->text_size = take_unsigned(in, NUMBER_BYTES);
        head->counted->node_count = take_unsigned(in, NUMBER_BYTES);
        head->counted->run_count = take_unsigned(in, NUMBER_BYTES);
    } else {
        *head->counted = (mesh_names){0};
    }
}

/* A flag that is neither 0 nor 1 leaves it without a name, and so unsound. */
static void take_node(byte_reader *in, void *taken) {
    mesh_node *node = taken;
    node->name = (mesh_text_offset)take_unsigned(in, NUMBER_BYTES);
    node->extras = (mesh_text_offset)take_unsigned(in, NUMBER_BYTES);
    uint64_t flag = take_unsigned(in, 1);
    node->is_excluded = flag == 1;
    node->name = flag <= 1 ? node->name : 0;
    node->pose.position = take_vector(in);
    node->pose.rotation = take_rotation(in);
    node->scale = take_vector(in);
    node->triangle_count = take_unsigned(in, 8);
    node->min = take_vector(in);
    node->max = take_vector(in);
}

static void take_run(byte_reader *in, void *taken) {
    mesh_run *run = taken;
    run->first_triangle = (uint32_t)take_unsigned(in, NUMBER_BYTES);
    run->node = (mesh_text_offset)take_unsigned(in, NUMBER_BYTES);
    run->material = (mesh_text_offset)take_unsigned(in, NUMBER_BYTES);
}

static bool take_lists(item_reader *in, const mesh_names *names) {
    size_t end = names->text_size;
    bool sound = item_reader_fill(in, names->texts, end) && names->texts[end - 1] == '\0';
    for (size_t i = 0; sound && i < names->node_count; i++) {
        mesh_node *node = &names->nodes[i];
        sound = item_reader_take(in, take_node, node) && node->name > 0 && node->name < end &&
                node->extras < end;
    }
    for (size_t i = 0; sound && i < names->run_count; i++) {
        mesh_run *run = &names->runs[i];
        sound = item_reader_take(in, take_run, run) && run->node < end && run->material < end;
    }
    return sound;
}

/* `names` has its counts. */
static col_status take_names(item_reader *in, mesh_names *names) {
    size_t size = names->text_size + names->node_count * NODE_BYTES + names->run_count * RUN_BYTES;
    if (mesh_names_are_empty(names) || names->text_size == 0 || size > item_reader_left(in)) {
        return COL_INVALID;
    }
    names->texts = malloc(names->text_size);
    names->nodes = calloc(names->node_count + 1, sizeof *names->nodes);
    names->runs = calloc(names->run_count + 1, sizeof *names->runs);
    if (!names->texts || !names->nodes || !names->runs) {
        return COL_NO_MEMORY;
    }
    return take_lists(in, names) ? COL_OK : COL_INVALID;
}

col_status decode_names(item_reader *in, shared_names **names) {
    mesh_names read = {0};
    names_head head = {.counted = &read};
    *names = NULL;
    col_status status = item_reader_take(in, take_head, &head) ? COL_OK : COL_INVALID;
    if (status == COL_OK && head.is_present) {
        status = take_names(in, &read);
    }
    if (status == COL_OK && !shared_names_create(&read, names)) {
        status = COL_NO_MEMORY;
    }
    mesh_names_free(&read);
    return in->window.state == BUFFER_OK ? status : COL_NO_MEMORY;
}
