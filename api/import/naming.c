/* Each name is kept once, and triangles that follow one another under the same names are a run. */
#include "api/import/naming.h"

#include "api/import/exclusion.h"
#include "api/wire/text.h"

enum { FIRST_SLOT_COUNT = 64, WORK_PER_PROBE = 2, WORK_PER_NODE = 10, BYTES_PER_WORK = 8 };

/* Of a hash table with linear probing. It is empty while `name` is 0. */
typedef struct table_slot {
    mesh_text_offset name;
    uint32_t group; /* the node that mesh_use_group added under that name */
} table_slot;

typedef struct clean_name {
    char text[MESH_MAX_NAME_BYTES + 1];
    size_t size;
} clean_name;

static mesh_names *names_of(const mesh_builder *builder) {
    return &builder->file->names;
}

static const char *text_at(const mesh_builder *builder, mesh_text_offset offset) {
    return (const char *)builder->naming.texts.data + offset;
}

/* Each returns whether the whole name fitted. */
static bool copy_utf8(mesh_bytes name, clean_name *clean) {
    size_t most = name.size < MESH_MAX_NAME_BYTES ? name.size : MESH_MAX_NAME_BYTES;
    clean->size = utf8_valid_size(name.data, most);
    memcpy(clean->text, name.data, clean->size);
    return clean->size == name.size;
}

static bool copy_latin1(mesh_bytes name, clean_name *clean) {
    clean->size = 0;
    for (size_t i = 0; i < name.size; i++) {
        unsigned char letter = (unsigned char)name.data[i];
        if (clean->size + (letter < 0x80 ? 1 : 2) > MESH_MAX_NAME_BYTES) {
            return false;
        }
        if (letter >= 0x80) {
            clean->text[clean->size++] = (char)(0xC0 | letter >> 6);
            letter = 0x80 | (letter & 0x3F);
        }
        clean->text[clean->size++] = (char)letter;
    }
    return true;
}

static void clean_up(mesh_builder *builder, mesh_bytes name, clean_name *clean) {
    name.size = strnlen(name.data, name.size);
    bool is_utf8 = utf8_valid_size(name.data, name.size) == name.size;
    if (!(is_utf8 ? copy_utf8(name, clean) : copy_latin1(name, clean))) {
        mesh_skip(builder, "ends of long names", "A name is cut at 1,024 bytes.", 1);
    }
    clean->text[clean->size] = '\0';
}

size_t mesh_text_room(const mesh_builder *builder) {
    size_t used = names_of(builder)->text_size + 2; /* the empty text, and the next one's NUL */
    return used < MESH_MAX_TEXT_BYTES ? MESH_MAX_TEXT_BYTES - used : 0;
}

static bool add_text(mesh_builder *builder, mesh_bytes text, mesh_text_offset *offset) {
    if (text.size > mesh_text_room(builder)) {
        return mesh_fail(builder, MESH_FILE_TOO_COMPLEX,
                         "The file's names and extras take more than %d bytes. Join its objects, "
                         "or split the mesh into several.",
                         MESH_MAX_TEXT_BYTES);
    }
    mesh_names *names = names_of(builder);
    size_t start = names->text_size > 0 ? names->text_size : 1;
    if (!mesh_block_reserve(builder, &builder->naming.texts, start + text.size + 1, 1)) {
        return false;
    }
    char *texts = builder->naming.texts.data;
    texts[0] = '\0';
    memcpy(texts + start, text.data, text.size);
    texts[start + text.size] = '\0';
    names->text_size = start + text.size + 1;
    *offset = (mesh_text_offset)start;
    return true;
}

/* FNV-1a. */
static size_t hash_of(const char *text) {
    uint32_t hash = 2166136261U;
    for (; *text != '\0'; text++) {
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    }
    return hash ^ hash >> 16;
}

/* The name's slot, or the empty one for it. Probes cost work, which bounds a hostile file. */
static table_slot *find_slot(mesh_builder *builder, const mesh_block *table, const char *name) {
    table_slot *slots = table->data;
    size_t mask = table->size / sizeof *slots - 1;
    size_t work = WORK_PER_PROBE + strlen(name) / BYTES_PER_WORK;
    for (size_t at = hash_of(name) & mask; mesh_spend(builder, work); at = (at + 1) & mask) {
        if (slots[at].name == 0 || strcmp(text_at(builder, slots[at].name), name) == 0) {
            return &slots[at];
        }
    }
    return NULL;
}

static bool move_slots(mesh_builder *builder, const mesh_block *from, const mesh_block *to) {
    const table_slot *slots = from->data;
    for (size_t i = 0; i < from->size / sizeof *slots; i++) {
        if (slots[i].name == 0) {
            continue;
        }
        table_slot *moved = find_slot(builder, to, text_at(builder, slots[i].name));
        if (moved == NULL) {
            return false;
        }
        *moved = slots[i];
    }
    return true;
}

/* Keeps the table at most half full. */
static bool make_room(mesh_builder *builder) {
    mesh_naming *naming = &builder->naming;
    size_t slot_count = naming->slots.size / sizeof(table_slot);
    if (2 * naming->name_count < slot_count) {
        return true;
    }
    mesh_block former = naming->slots;
    naming->slots = (mesh_block){0};
    slot_count = slot_count == 0 ? FIRST_SLOT_COUNT : 2 * slot_count;
    bool moved = mesh_block_zero(builder, &naming->slots, slot_count, sizeof(table_slot)) &&
                 move_slots(builder, &former, &naming->slots);
    mesh_block_free(builder, &former);
    return moved;
}

/* `slot` is NULL for an empty name, and else good until the next call. */
static bool keep_name(mesh_builder *builder, mesh_bytes name, table_slot **slot) {
    *slot = NULL;
    if (name.size == 0 || name.data[0] == '\0') {
        return true;
    }
    clean_name clean;
    clean_up(builder, name, &clean);
    if (!mesh_spend(builder, name.size / BYTES_PER_WORK) || !make_room(builder)) {
        return false;
    }
    *slot = find_slot(builder, &builder->naming.slots, clean.text);
    if (*slot == NULL || (*slot)->name != 0) {
        return *slot != NULL;
    }
    builder->naming.name_count++;
    return add_text(builder, (mesh_bytes){clean.text, clean.size}, &(*slot)->name);
}

mesh_node *mesh_node_at(const mesh_builder *builder, size_t number) {
    return (mesh_node *)builder->naming.nodes.data + (number - 1);
}

static bool is_excluded(const mesh_builder *builder, size_t number) {
    return number > 0 && mesh_node_at(builder, number)->is_excluded;
}

static bool append_node(mesh_builder *builder, mesh_text_offset name, size_t parent) {
    mesh_names *names = names_of(builder);
    if (names->node_count == MESH_MAX_NODES) {
        return mesh_fail(builder, MESH_FILE_TOO_COMPLEX,
                         "The file has more than %d named nodes. Join its objects, or split the "
                         "mesh into several.",
                         MESH_MAX_NODES);
    }
    bool is_matched = false;
    if (!mesh_spend(builder, WORK_PER_NODE) ||
        !mesh_match_exclusions(builder, text_at(builder, name), &is_matched) ||
        !mesh_block_reserve(builder, &builder->naming.nodes, names->node_count + 1,
                            sizeof(mesh_node))) {
        return false;
    }
    *mesh_node_at(builder, ++names->node_count) =
        (mesh_node){.name = name,
                    .is_excluded = is_matched || is_excluded(builder, parent),
                    .pose.rotation.w = 1,
                    .scale = {1, 1, 1}};
    return true;
}

bool mesh_add_node(mesh_builder *builder, mesh_bytes name, size_t parent, size_t *number) {
    table_slot *slot = NULL;
    if (!keep_name(builder, name, &slot) ||
        (slot != NULL && !append_node(builder, slot->name, parent))) {
        return false;
    }
    *number = slot != NULL ? names_of(builder)->node_count : parent;
    return true;
}

bool mesh_set_extras(mesh_builder *builder, size_t number, mesh_bytes json) {
    return add_text(builder, json, &mesh_node_at(builder, number)->extras);
}

void mesh_use_node(mesh_builder *builder, size_t number) {
    builder->naming.node = number;
    builder->naming.is_excluding = is_excluded(builder, number);
}

bool mesh_use_group(mesh_builder *builder, mesh_bytes name) {
    table_slot *slot = NULL;
    if (!keep_name(builder, name, &slot)) {
        return false;
    }
    if (slot != NULL && slot->group == 0) {
        if (!append_node(builder, slot->name, 0)) {
            return false;
        }
        slot->group = (uint32_t)names_of(builder)->node_count;
    }
    mesh_use_node(builder, slot != NULL ? slot->group : 0);
    return true;
}

bool mesh_use_material(mesh_builder *builder, mesh_bytes name) {
    table_slot *slot = NULL;
    if (!keep_name(builder, name, &slot)) {
        return false;
    }
    builder->naming.material = slot != NULL ? slot->name : 0;
    return true;
}

static void widen(double *min, double *max, double value) {
    *min = value < *min ? value : *min;
    *max = value > *max ? value : *max;
}

static void measure_triangle(mesh_node *node, const col_vec *vertices, const uint32_t corners[3]) {
    if (node->triangle_count++ == 0) {
        node->min = vertices[corners[0]];
        node->max = node->min;
    }
    for (size_t i = 0; i < 3; i++) {
        col_vec corner = vertices[corners[i]];
        widen(&node->min.x, &node->max.x, corner.x);
        widen(&node->min.y, &node->max.y, corner.y);
        widen(&node->min.z, &node->max.z, corner.z);
    }
}

static bool extend_runs(mesh_builder *builder, mesh_run next) {
    mesh_block *block = &builder->naming.runs;
    size_t count = names_of(builder)->run_count;
    mesh_run last = count > 0 ? ((const mesh_run *)block->data)[count - 1] : (mesh_run){0};
    if (next.node == last.node && next.material == last.material) {
        return true;
    }
    if (!mesh_block_reserve(builder, block, count + 1, sizeof next)) {
        return false;
    }
    ((mesh_run *)block->data)[names_of(builder)->run_count++] = next;
    return true;
}

bool mesh_name_triangle(mesh_builder *builder, const uint32_t corners[3]) {
    mesh_naming *naming = &builder->naming;
    mesh_run run = {(uint32_t)builder->file->triangle_count, .material = naming->material};
    if (naming->node > 0) {
        mesh_node *node = mesh_node_at(builder, naming->node);
        measure_triangle(node, builder->vertices.data, corners);
        run.node = node->name;
    }
    naming->excluded_triangles += naming->is_excluding;
    return naming->is_excluding || extend_runs(builder, run);
}

static void *hand_over(mesh_builder *builder, mesh_block *block, size_t size) {
    mesh_block_shrink(builder, block, size);
    return block->data;
}

void mesh_naming_finish(mesh_builder *builder) {
    mesh_naming *naming = &builder->naming;
    mesh_names *names = names_of(builder);
    mesh_block_free(builder, &naming->slots);
    mesh_block_free(builder, &naming->matched_patterns);
    names->runs = hand_over(builder, &naming->runs, names->run_count * sizeof(mesh_run));
    names->nodes = hand_over(builder, &naming->nodes, names->node_count * sizeof(mesh_node));
    names->texts = hand_over(builder, &naming->texts, names->text_size);
    if (builder->status != MESH_FILE_OK || mesh_names_are_empty(names)) {
        mesh_names_free(names);
    }
}
