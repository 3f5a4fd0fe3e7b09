/*
 * A value of a request, whichever encoding it came in. It lives in the arena. Every function here
 * takes NULL, which stands for a value that is absent.
 */
#ifndef API_WIRE_NODE_H
#define API_WIRE_NODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef enum node_kind {
    NODE_NULL,
    NODE_FALSE,
    NODE_TRUE,
    NODE_INTEGER,
    NODE_LONG_INTEGER, /* beyond 64 signed bits, and kept as its digits in `text` */
    NODE_REAL,         /* from MessagePack, it need not be finite */
    NODE_TEXT,         /* UTF-8, with a NUL after it and maybe some inside */
    NODE_BYTES,        /* MessagePack's `bin` */
    NODE_ARRAY,
    NODE_OBJECT /* its items are a key and then a value for each member, in the request's order */
} node_kind;

typedef struct value_node {
    node_kind kind;
    uint32_t size; /* in bytes, items or members */
    union {
        int64_t integer;
        double real;
        const char *text;
        const struct value_node *items;
    };
} value_node;

static inline bool node_is(const value_node *node, node_kind kind) {
    return node && node->kind == kind;
}

/* NULL unless it is text. */
static inline const char *node_text(const value_node *node) {
    return node_is(node, NODE_TEXT) ? node->text : NULL;
}

/* 0 unless it is an array. */
static inline size_t node_length(const value_node *array) {
    return array && array->kind == NODE_ARRAY ? array->size : 0;
}

static inline const value_node *node_item(const value_node *array, size_t index) {
    return array && index < node_length(array) ? &array->items[index] : NULL;
}

/* 0 unless it is an object. */
static inline size_t node_member_count(const value_node *object) {
    return object && object->kind == NODE_OBJECT ? object->size : 0;
}

/* For these two, `index` is less than that count. */
static inline const char *node_key_at(const value_node *object, size_t index) {
    return object->items[2 * index].text;
}

static inline const value_node *node_member_at(const value_node *object, size_t index) {
    return &object->items[2 * index + 1];
}

/* A scan, since the objects that are read by key have only a few members. */
static inline const value_node *node_member(const value_node *object, const char *key) {
    size_t size = strlen(key);
    for (size_t i = 0; object && i < node_member_count(object); i++) {
        const value_node *name = &object->items[2 * i];
        if (name->size == size && memcmp(name->text, key, size) == 0) {
            return node_member_at(object, i);
        }
    }
    return NULL;
}

/* How many arrays and objects lie one inside another in it. */
size_t node_depth(const value_node *node);

/* One of the little-endian 32-bit floats that bytes may stand for. */
double node_float_at(const value_node *bytes, size_t index);

#endif
