/* Sorting results by distance, and each run of ties by id. */
#include "core/world/ranking.h"

#include "core/base/array.h"
#include "core/pair/queries.h"

#include <string.h>

typedef int (*comparison)(const void *first, const void *second);

/* How to sort one kind of result. */
typedef struct ordering {
    size_t item_size;
    rank (*rank_of)(const void *item);
    comparison by_distance, by_id;
} ordering;

rank rank_at(double distance, col_vec point, const char *id) {
    return (rank){distance, BODY_TIE + tie_margin(point, distance), id};
}

static bool are_tied(rank first, rank second) {
    return first.distance == second.distance ||
           (isfinite(first.distance - second.distance) &&
            fabs(first.distance - second.distance) <= greater(first.margin, second.margin));
}

bool rank_precedes(rank first, rank second) {
    return are_tied(first, second) ? strcmp(first.id, second.id) < 0
                                   : first.distance < second.distance;
}

static int compare_exactly(rank first, rank second) {
    int order = (first.distance > second.distance) - (first.distance < second.distance);
    return order ? order : strcmp(first.id, second.id);
}

static void sort_ranked(void *items, size_t count, const ordering *order) {
    array_sort(items, count, order->item_size, order->by_distance);
    char *bytes = items;
    for (size_t first = 0, end = 0; first < count; first = end) {
        rank leader = order->rank_of(bytes + first * order->item_size);
        end = first + 1;
        while (end < count && are_tied(leader, order->rank_of(bytes + end * order->item_size))) {
            end++;
        }
        array_sort(bytes + first * order->item_size, end - first, order->item_size, order->by_id);
    }
}

static rank rank_of_hit(const void *item) {
    const col_ray_hit *hit = item;
    return rank_at(hit->distance, hit->point, hit->piece.body);
}

static int compare_hit_distances(const void *first, const void *second) {
    return compare_exactly(rank_of_hit(first), rank_of_hit(second));
}

static int compare_hit_ids(const void *first, const void *second) {
    return strcmp(rank_of_hit(first).id, rank_of_hit(second).id);
}

void sort_ray_hits(col_ray_hits *hits) {
    const ordering order = {sizeof *hits->items, rank_of_hit, compare_hit_distances,
                            compare_hit_ids};
    sort_ranked(hits->items, hits->count, &order);
}

static rank rank_of_contact(const void *item) {
    const col_contact_result *contact = item;
    return rank_at(contact->distance, contact->point_b, contact->piece.body);
}

static int compare_contact_distances(const void *first, const void *second) {
    return compare_exactly(rank_of_contact(first), rank_of_contact(second));
}

static int compare_contact_ids(const void *first, const void *second) {
    return strcmp(rank_of_contact(first).id, rank_of_contact(second).id);
}

void sort_contacts(col_contacts *contacts) {
    const ordering order = {sizeof *contacts->items, rank_of_contact, compare_contact_distances,
                            compare_contact_ids};
    sort_ranked(contacts->items, contacts->count, &order);
}
