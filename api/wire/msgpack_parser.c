/* libmpack reads the tokens. This builds values of them, and refuses what JSON could not say. */
#include "api/wire/arena.h"
#include "api/wire/long_list.h"
#include "api/wire/number.h"
#include "api/wire/parse.h"
#include "api/wire/text.h"

#include <inttypes.h>
#include <mpack.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEEPEST = 2048,          /* whatever the limit, as with jansson */
    MOST_KEYS_COMPARED = 16, /* each with each; more are sorted */
};

typedef struct unpacker {
    request_budget *budget;
    mpack_tokbuf_t tokens;
    const char *start, *next;
    size_t left;
    size_t promised; /* values that the open arrays and maps have yet to show */
    size_t offset;   /* of the latest token */
    long_list *list; /* to be checked but not kept; or NULL */
    bool is_at_list; /* the next value is the root's member of that name */
} unpacker;

static bool malformed(const unpacker *self, const char *cause, const char *cure) {
    return budget_fail(self->budget, PROBLEM_MALFORMED_JSON,
                       "The MessagePack is malformed at offset %zu: %s. %s", self->offset, cause,
                       cure);
}

static bool stops_short(const unpacker *self) {
    return malformed(self, "it stops short", "Send all of it, with true lengths.");
}

static bool take_token(unpacker *self, mpack_token_t *token) {
    int status =
        self->left > 0 ? mpack_read(&self->tokens, &self->next, &self->left, token) : MPACK_EOF;
    if (status == MPACK_OK) {
        return true;
    }
    return status == MPACK_EOF
               ? stops_short(self)
               : malformed(self, "no value starts with this byte", "Send MessagePack or JSON.");
}

/* The reader would only hand them back as a further token, so it is started afresh after them. */
static bool take_bytes(unpacker *self, uint32_t size, value_node *node) {
    *node = (value_node){NODE_BYTES, size, .text = self->next};
    if (size > self->left) {
        return stops_short(self);
    }
    self->next += size;
    self->left -= size;
    mpack_tokbuf_init(&self->tokens);
    return true;
}

/* Adds a NUL, and returns whether all is ASCII. Most texts are too short to be worth two calls. */
static bool copy_text(char *copy, const char *text, size_t size) {
    unsigned char bits = 0;
    for (size_t i = 0; i < size; i++) {
        copy[i] = text[i];
        bits |= (unsigned char)text[i];
    }
    copy[size] = '\0';
    return bits < 0x80;
}

static bool take_text(unpacker *self, uint32_t size, value_node *node) {
    if (!take_bytes(self, size, node)) {
        return false;
    }
    char *copy = arena_allocate((size_t)size + 1);
    if (!copy) {
        return budget_out_of_memory(self->budget);
    }
    if (!copy_text(copy, node->text, size) && utf8_valid_size(copy, size) < size) {
        return malformed(self, "a text is not UTF-8", "Send every key and text as UTF-8.");
    }
    *node = (value_node){NODE_TEXT, size, .text = copy};
    return true;
}

static bool take_unsigned(unpacker *self, uint64_t number, value_node *node) {
    if (number <= INT64_MAX) {
        *node = (value_node){NODE_INTEGER, .integer = (int64_t)number};
        return true;
    }
    char *digits = arena_allocate(NUMBER_TEXT_SIZE);
    if (!digits) {
        return budget_out_of_memory(self->budget);
    }
    int size = snprintf(digits, NUMBER_TEXT_SIZE, "%" PRIu64, number);
    *node = (value_node){NODE_LONG_INTEGER, (uint32_t)size, .text = digits};
    return true;
}

static int compare_keys(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static bool refuse_repeat(const unpacker *self, const char *key) {
    char cause[128];
    snprintf(cause, sizeof cause, "a map has the key `%.64s` twice", key);
    return malformed(self, cause, "Give each member once.");
}

static bool check_many_keys(const unpacker *self, const value_node *object) {
    const char **keys = arena_array(object->size, sizeof *keys);
    if (!keys) {
        return budget_out_of_memory(self->budget);
    }
    for (size_t i = 0; i < object->size; i++) {
        keys[i] = node_key_at(object, i);
    }
    qsort(keys, object->size, sizeof *keys, compare_keys);
    for (size_t i = 1; i < object->size; i++) {
        if (strcmp(keys[i - 1], keys[i]) == 0) {
            return refuse_repeat(self, keys[i]);
        }
    }
    return true;
}

static bool check_keys(const unpacker *self, const value_node *object) {
    for (size_t i = 0; i < object->size; i++) {
        const value_node *key = &object->items[2 * i];
        if (key->kind != NODE_TEXT || strlen(key->text) != key->size) {
            return malformed(self, "a map has a key that is not text, or holds a NUL",
                             "Give every key as plain text.");
        }
        for (size_t j = 0; j < i && object->size <= MOST_KEYS_COMPARED; j++) {
            const value_node *earlier = &object->items[2 * j];
            if (earlier->size == key->size && strcmp(earlier->text, key->text) == 0) {
                return refuse_repeat(self, key->text);
            }
        }
    }
    return object->size <= MOST_KEYS_COMPARED || check_many_keys(self, object);
}

static bool take_value(unpacker *self, size_t depth_left, value_node *node);

static size_t depth_allowed(const unpacker *self) {
    size_t depth = self->budget->limits->json_depth;
    return depth < DEEPEST ? depth : DEEPEST;
}

/* Each value takes a byte at least, so no length can claim more memory than its bytes earn. */
static bool promise(unpacker *self, size_t depth_left, size_t count) {
    if (depth_left == 0) {
        return malformed(self, "it is nested too deep for this server's limit",
                         "Use fewer levels of arrays and maps.");
    }
    self->promised += count;
    return self->promised <= self->left || stops_short(self);
}

static bool names_list(const unpacker *self, const value_node *key) {
    return self->list && node_text(key) && strcmp(key->text, self->list->key) == 0;
}

static bool take_items(unpacker *self, size_t depth_left, value_node *node) {
    size_t count = node_length(node) + 2 * node_member_count(node);
    size_t offset = self->offset;
    if (!promise(self, depth_left, count)) {
        return false;
    }
    value_node *items = arena_allocate(count * sizeof *items);
    if (!items) {
        return budget_out_of_memory(self->budget);
    }
    node->items = items;
    bool is_root_map = offset == 0 && node->kind == NODE_OBJECT;
    for (size_t i = 0; i < count; i++) {
        self->promised--;
        self->is_at_list = is_root_map && i % 2 == 1 && names_list(self, &items[i - 1]);
        if (!take_value(self, depth_left - 1, &items[i])) {
            return false;
        }
    }
    self->offset = offset;
    return node->kind == NODE_ARRAY || check_keys(self, node);
}

/* Only reading the items can find where they end. That costs little, so they are read twice. */
static bool pass_list(unpacker *self, size_t depth_left, size_t count) {
    self->is_at_list = false;
    if (!promise(self, depth_left, count)) {
        return false;
    }
    self->list->count = count;
    self->list->start = (size_t)(self->next - self->start);
    self->list->next = self->list->start;
    arena_mark before_item = arena_here();
    for (size_t i = 0; i < count; i++) {
        value_node item;
        self->promised--;
        if (!take_value(self, depth_left - 1, &item)) {
            return false;
        }
        arena_return(before_item);
    }
    return true;
}

static bool take_value(unpacker *self, size_t depth_left, value_node *node) {
    mpack_token_t token = {0};
    self->offset = (size_t)(self->next - self->start);
    if (!take_token(self, &token)) {
        return false;
    }
    switch (token.type) {
    case MPACK_TOKEN_NIL:
        *node = (value_node){.kind = NODE_NULL};
        return true;
    case MPACK_TOKEN_BOOLEAN:
        *node = (value_node){.kind = mpack_unpack_boolean(token) ? NODE_TRUE : NODE_FALSE};
        return true;
    case MPACK_TOKEN_UINT:
        return take_unsigned(self, mpack_unpack_uint(token), node);
    case MPACK_TOKEN_SINT:
        *node = (value_node){NODE_INTEGER, .integer = mpack_unpack_sint(token)};
        return true;
    case MPACK_TOKEN_FLOAT:
        *node = (value_node){NODE_REAL, .real = mpack_unpack_float(token)};
        return true;
    case MPACK_TOKEN_STR:
        return take_text(self, token.length, node);
    case MPACK_TOKEN_BIN:
        return take_bytes(self, token.length, node);
    case MPACK_TOKEN_ARRAY:
    case MPACK_TOKEN_MAP:
        if (self->is_at_list && token.type == MPACK_TOKEN_ARRAY) {
            *node = (value_node){.kind = NODE_ARRAY};
            return pass_list(self, depth_left, token.length);
        }
        *node = (value_node){.kind = token.type == MPACK_TOKEN_MAP ? NODE_OBJECT : NODE_ARRAY,
                             .size = token.length};
        return take_items(self, depth_left, node);
    default:
        return malformed(self, "it has an extension type, such as a timestamp",
                         "Send plain numbers and texts.");
    }
}

static unpacker unpacker_at(request_budget *budget, const char *bytes, size_t size, size_t offset) {
    unpacker self = {
        .budget = budget, .start = bytes, .next = bytes + offset, .left = size - offset};
    mpack_tokbuf_init(&self.tokens);
    return self;
}

static bool take_document(unpacker *self, value_node *root) {
    if (!take_value(self, depth_allowed(self), root)) {
        return false;
    }
    self->offset = (size_t)(self->next - self->start);
    return self->left == 0 ||
           malformed(self, "more follows its end", "Send one map, with nothing after it.");
}

bool parse_msgpack(request_budget *budget, const char *bytes, size_t size, value_node *root) {
    unpacker self = unpacker_at(budget, bytes, size, 0);
    return take_document(&self, root);
}

bool msgpack_parse_around(request_budget *budget, long_list *list, value_node *root) {
    unpacker self = unpacker_at(budget, list->bytes, list->size, 0);
    self.list = list;
    return take_document(&self, root);
}

bool msgpack_next_item(request_budget *budget, long_list *list, value_node *item) {
    unpacker self = unpacker_at(budget, list->bytes, list->size, list->next);
    bool is_taken = take_value(&self, depth_allowed(&self), item);
    list->next = list->size - self.left;
    return is_taken;
}
