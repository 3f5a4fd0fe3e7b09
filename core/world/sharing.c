/* Bodies that are described alike share one definition, which keeps a crowd in the cache. */
#include "core/world/definition.h"

#include <string.h>

/* By their bits, so that a body reads back as it was given. A shape has no padding. */
static bool same_bytes(const void *first, const void *second, size_t size) {
    return size == 0 || memcmp(first, second, size) == 0;
}

static bool same_list(const col_layer_names *first, const col_layer_names *second) {
    return first->listed == second->listed && first->count == second->count &&
           same_bytes(first->names, second->names, first->count * sizeof(char *));
}

/* The settings that may be left to a default, with the flags that say which are given. */
enum { OPTIONAL_SETTINGS_SIZE = offsetof(col_mover, reserved) - offsetof(col_mover, min_ledge) };

static bool same_mover(const col_mover *first, const col_mover *second) {
    return same_bytes(first, second, offsetof(col_mover, flying)) &&
           first->flying == second->flying && first->enforce == second->enforce &&
           same_bytes(&first->min_ledge, &second->min_ledge, OPTIONAL_SETTINGS_SIZE) &&
           same_list(&first->blocked_by, &second->blocked_by);
}

static bool same_zone(const definition *first, const definition *second) {
    return first->has_climb == second->has_climb && first->launches == second->launches &&
           same_bytes(&first->climb, &second->climb, sizeof first->climb) &&
           same_bytes(&first->launch, &second->launch, sizeof(col_launch));
}

bool definitions_share_shape(const definition *first, const definition *second) {
    return same_bytes(&first->shape, &second->shape, sizeof(col_shape));
}

static bool are_equal(const definition *first, const definition *second) {
    return first->layer_name == second->layer_name && first->trigger == second->trigger &&
           first->is_mover == second->is_mover && first->has_hitboxes == second->has_hitboxes &&
           definitions_share_shape(first, second) &&
           same_bytes(&first->hitboxes, &second->hitboxes, sizeof(col_shape)) &&
           same_zone(first, second) &&
           same_bytes(&first->one_way, &second->one_way, sizeof(col_vec)) &&
           same_list(&first->sensed_names, &second->sensed_names) &&
           same_mover(&first->mover, &second->mover) && first->data_size == second->data_size &&
           same_bytes(first->data, second->data, first->data_size);
}

static uint64_t hash_of(const definition *defined) {
    size_t name_count = definition_name_count(defined);
    uint64_t hash = hash_bytes(HASH_START, &defined->layer, sizeof defined->layer);
    hash = hash_bytes(hash, &defined->shape, sizeof(col_shape));
    hash = hash_bytes(hash, &defined->hitboxes, defined->has_hitboxes ? sizeof(col_shape) : 0);
    hash = hash_bytes(hash, &defined->climb, defined->has_climb ? sizeof defined->climb : 0);
    hash = hash_bytes(hash, &defined->launch, defined->launches ? sizeof(col_launch) : 0);
    hash = hash_bytes(hash, &defined->one_way, defined->is_one_way ? sizeof(col_vec) : 0);
    hash = hash_bytes(hash, &defined->mover, defined->is_mover ? offsetof(col_mover, flying) : 0);
    hash =
        hash_bytes(hash, &defined->mover.min_ledge, defined->is_mover ? OPTIONAL_SETTINGS_SIZE : 0);
    return hash_bytes(hash, defined->names, name_count * sizeof(char *) + defined->data_size);
}

definition *definition_find_equal(const chains *shared, definition *sought) {
    sought->link.hash = hash_of(sought);
    chain_link *link = chains_first(shared, sought->link.hash);
    while (link && (link->hash != sought->link.hash || !are_equal((definition *)link, sought))) {
        link = link->next;
    }
    return (definition *)link;
}
