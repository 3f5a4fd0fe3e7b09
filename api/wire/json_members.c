/* Only the punctuation between members is looked at. */
#include "api/wire/json_members.h"

#include "api/wire/arena.h"
#include "api/wire/json_parser.h"
#include "api/wire/json_text.h"

static bool is_spacing(char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

static void pass_spacing(json_members *self) {
    while (self->at < self->size && is_spacing(self->text[self->at])) {
        self->at++;
    }
}

static bool take(json_members *self, char mark) {
    pass_spacing(self);
    bool is_there = self->at < self->size && self->text[self->at] == mark;
    self->at += is_there;
    return is_there;
}

static bool take_end(json_members *self) {
    if (!take(self, '}')) {
        return false;
    }
    pass_spacing(self);
    self->has_ended = self->at == self->size;
    return true;
}

json_members json_members_of(const char *text, size_t size) {
    json_members members = {text, size, .at = json_byte_order_mark_size(text, size)};
    members.has_more = take(&members, '{') && !take_end(&members);
    return members;
}

static bool take_key(json_members *self, json_member *member) {
    if (!take(self, '"')) {
        return false;
    }
    size_t start = self->at - 1;
    self->at = json_find_string_end(self->text, self->size, start);
    if (!take(self, '"')) {
        return false;
    }
    member->key = self->text + start;
    member->key_size = self->at - start;
    return take(self, ':');
}

bool json_members_next(json_members *members, json_member *member) {
    if (!members->has_more || !take_key(members, member)) {
        members->has_more = false;
        return false;
    }
    pass_spacing(members);
    size_t start = members->at;
    members->at = json_find_item_end(members->text, members->size, start);
    member->value = members->text + start;
    member->value_size = members->at - start;
    members->has_more = take(members, ',');
    return members->has_more || take_end(members);
}

static bool is_escaped_spelling_of(const json_member *member, const char *name) {
    arena_mark mark = arena_lift();
    value_node key;
    json_error_t error;
    bool is_same = json_read_value(member->key, member->key_size, &key, &error) &&
                   key.size == strlen(name) && strcmp(key.text, name) == 0;
    arena_return(mark);
    return is_same;
}

bool json_member_is(const json_member *member, const char *name) {
    if (memchr(member->key, '\\', member->key_size)) {
        return is_escaped_spelling_of(member, name);
    }
    size_t size = strlen(name);
    return member->key_size == size + 2 && memcmp(member->key + 1, name, size) == 0;
}
