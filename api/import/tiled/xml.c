/* expat reads the XML. It is given no way to fetch anything, and no entity may be declared. */
#include "api/import/tiled/syntax.h"
#include "api/import/tiled/values.h"
#include "api/wire/text.h"

#include <expat.h>
#include <stdlib.h>

enum {
    PARSED_AT_ONCE = 1 << 20,
    BYTES_PER_WORK = 4,
    WORK_PER_ELEMENT = 5,
    WORK_PER_ATTRIBUTE = 10
};

/* An element that is kept. Any other is passed over, with all that is in it. */
typedef struct element_rule {
    const char *tag;
    const char *parents[5];
    const char *list; /* the parent's array that it joins; or NULL, to be the member `tag` */
    bool keeps_text;
} element_rule;

static const element_rule rules[] = {
    {"object", {"objectgroup"}, .list = "objects"},
    {"property", {"properties"}, .list = "items", .keeps_text = true},
    {"item", {"property", "item"}, .list = "items", .keeps_text = true},
    {"properties", .parents = {"object", "tile", "property", "item"}},
    {"layer", {"map", "group"}, .list = "layers"},
    {"objectgroup", {"map", "group"}, .list = "layers"},
    {"imagelayer", {"map", "group"}, .list = "layers"},
    {"group", {"map", "group"}, .list = "layers"},
    {"data", {"layer"}, .keeps_text = true},
    {"chunk", {"data"}, .list = "chunks", .keeps_text = true},
    {"tileset", {"map"}, .list = "tilesets"},
    {"tileset", .parents = {"template"}},
    {"object", .parents = {"template"}},
    {"tileoffset", .parents = {"tileset"}},
    {"tile", {"tileset"}, .list = "tiles"},
    {"image", .parents = {"tile"}},
    {"objectgroup", .parents = {"tile"}},
    {"ellipse", .parents = {"object"}},
    {"capsule", .parents = {"object"}},
    {"point", .parents = {"object"}},
    {"polygon", .parents = {"object"}},
    {"polyline", .parents = {"object"}},
    {"text", .parents = {"object"}},
};

typedef struct open_element {
    json_t *object; /* NULL if it is passed over */
    const char *tag;
    bool keeps_text;
    size_t text_start;
} open_element;

typedef struct xml_reader {
    tiled_reader *reader;
    XML_Parser parser;
    json_t *root;
    byte_buffer text; /* of the open elements, one after another */
    size_t depth;
    open_element open[TILED_MAX_DEPTH];
} xml_reader;

static const element_rule *find_rule(const char *parent, const char *tag) {
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        if (strcmp(rules[i].tag, tag) == 0 && is_listed(rules[i].parents, parent)) {
            return &rules[i];
        }
    }
    return NULL;
}

static open_element make_element(xml_reader *self, const char *tag, const char **attributes) {
    json_t *object = json_object();
    json_object_set_new_nocheck(object, TILED_TAG, json_string_nocheck(tag));
    for (; *attributes && tiled_spend(self->reader, WORK_PER_ATTRIBUTE); attributes += 2) {
        json_object_set_new_nocheck(object, attributes[0], json_string_nocheck(attributes[1]));
    }
    return (open_element){object, tiled_text(object, TILED_TAG), .text_start = self->text.size};
}

static void attach(json_t *parent, const element_rule *rule, json_t *child) {
    if (!rule->list) {
        json_object_set_nocheck(parent, rule->tag, child);
        return;
    }
    if (!json_is_array(json_object_get(parent, rule->list))) {
        json_object_set_new_nocheck(parent, rule->list, json_array());
    }
    json_array_append(json_object_get(parent, rule->list), child);
}

/* Cells that are elements become text with commas, which takes a hundredth of the memory. */
static void add_cell(xml_reader *self, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], "gid") == 0 && *attributes[1]) {
            gid = attributes[1];
        }
    }
    buffer_append(&self->text, gid, strlen(gid));
    buffer_append(&self->text, ",", 1);
}

static open_element open_child(xml_reader *self, const open_element *parent, const char *tag,
                               const char **attributes) {
    if (parent->keeps_text && strcmp(tag, "tile") == 0) {
        add_cell(self, attributes);
        return (open_element){0};
    }
    const element_rule *rule = parent->object ? find_rule(parent->tag, tag) : NULL;
    if (!rule) {
        return (open_element){0};
    }
    open_element child = make_element(self, tag, attributes);
    child.keeps_text = rule->keeps_text;
    attach(parent->object, rule, child.object);
    return child;
}

/* expat may still call a handler or two after it has been told to stop. */
static bool may_go_on(xml_reader *self, size_t work) {
    if (tiled_check_buffer(self->reader, &self->text) && tiled_spend(self->reader, work)) {
        return true;
    }
    XML_StopParser(self->parser, XML_FALSE);
    return false;
}

static void on_start(void *context, const char *tag, const char **attributes) {
    xml_reader *self = context;
    if (self->depth == TILED_MAX_DEPTH) {
        tiled_fail(self->reader, PROBLEM_INVALID,
                   "the XML is nested more than %d deep. Use fewer groups within groups.",
                   TILED_MAX_DEPTH);
    }
    if (!may_go_on(self, WORK_PER_ELEMENT)) {
        return;
    }
    open_element *opened = &self->open[self->depth];
    if (self->depth++ > 0) {
        *opened = open_child(self, opened - 1, tag, attributes);
    } else {
        *opened = make_element(self, tag, attributes);
        self->root = opened->object;
    }
}

static void on_text(void *context, const char *text, int size) {
    xml_reader *self = context;
    if (self->depth > 0 && self->open[self->depth - 1].keeps_text) {
        buffer_append(&self->text, text, (size_t)size);
    }
}

static void on_end(void *context, const char *tag) {
    (void)tag;
    xml_reader *self = context;
    if (!may_go_on(self, 0)) {
        return;
    }
    const open_element *closed = &self->open[--self->depth];
    if (closed->keeps_text && self->text.size > closed->text_start) {
        json_t *text = json_stringn_nocheck(self->text.bytes + closed->text_start,
                                            self->text.size - closed->text_start);
        json_object_set_new_nocheck(closed->object, TILED_TEXT, text);
        self->text.size = closed->text_start;
    }
}

/* Old maps name a DTD, which is never read. Only one within the file could declare entities. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    xml_reader *self = context;
    if (has_declarations) {
        tiled_fail(self->reader, PROBLEM_INVALID,
                   "the XML declares entities or attributes of its own, which Tiled never does. "
                   "Remove its DOCTYPE.");
        XML_StopParser(self->parser, XML_FALSE);
    }
}

/* Expat 2.9 prefers 64-bit lines and columns, which earlier ones lack and no upload needs. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static bool fail_malformed(xml_reader *self) {
    enum XML_Error error = XML_GetErrorCode(self->parser);
    if (error == XML_ERROR_NO_MEMORY) {
        return tiled_out_of_memory(self->reader);
    }
    return tiled_fail(self->reader, PROBLEM_INVALID,
                      "the XML is malformed at line %lu, column %lu: %s. Correct it there, or "
                      "save it again from Tiled, as UTF-8.",
                      XML_GetCurrentLineNumber(self->parser),
                      XML_GetCurrentColumnNumber(self->parser) + 1, XML_ErrorString(error));
}
#pragma GCC diagnostic pop

static bool parse_all(xml_reader *self, mesh_bytes text) {
    XML_SetUserData(self->parser, self);
    XML_SetElementHandler(self->parser, on_start, on_end);
    XML_SetCharacterDataHandler(self->parser, on_text);
    XML_SetStartDoctypeDeclHandler(self->parser, on_doctype);
    do {
        size_t size = text.size < PARSED_AT_ONCE ? text.size : PARSED_AT_ONCE;
        if (XML_Parse(self->parser, text.data, (int)size, size == text.size) != XML_STATUS_OK) {
            return fail_malformed(self);
        }
        text = mesh_bytes_after(text, size);
    } while (tiled_spend(self->reader, PARSED_AT_ONCE / BYTES_PER_WORK) && text.size > 0);
    return tiled_is_sound(self->reader);
}

json_t *tiled_parse_xml(tiled_reader *reader, mesh_bytes text, bool is_utf8) {
    /* Named here, these are the server's metered functions. expat's own calls would not be. */
    static const XML_Memory_Handling_Suite memory = {malloc, realloc, free};
    xml_reader self = {.reader = reader, .text = tiled_buffer(reader)};
    self.parser = XML_ParserCreate_MM(is_utf8 ? "UTF-8" : NULL, &memory, NULL);
    bool is_parsed = self.parser ? parse_all(&self, text) : tiled_out_of_memory(reader);
    XML_ParserFree(self.parser);
    free(self.text.bytes);
    return is_parsed ? self.root : NULL;
}
