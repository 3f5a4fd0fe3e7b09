/* Lengths are in the world's own units, so none is named. */
#include "server/replay/explanation.h"

#include "server/replay/reader.h"
#include "server/replay/verdicts.h"

#include <inttypes.h>
#include <math.h>

typedef struct words {
    char text[128];
} words;

static double number_in(const value_node *object, const char *key) {
    return number_of(node_member(object, key));
}

static const char *text_in(const value_node *object, const char *key) {
    const char *text = node_text(node_member(object, key));
    return text ? text : "";
}

/* To a thousandth, without trailing zeros. */
static double rounded(double value) {
    return round(1e3 * value) / 1e3 + 0.0;
}

static words place_in(const value_node *object, const char *key) {
    const value_node *vector = node_member(object, key);
    words place;
    size_t used = 0;
    for (size_t i = 0; i < node_length(vector) && i < 3; i++) {
        used += (size_t)snprintf(place.text + used, sizeof place.text - used, "%s%.12g",
                                 i == 0 ? "(" : ", ", rounded(number_of(node_item(vector, i))));
    }
    snprintf(place.text + used, sizeof place.text - used, ")");
    return place;
}

/* Such as " of wall", for a hit on a named node. A file's names may hold anything. */
static words node_in(const value_node *hit) {
    words node = {""};
    if (*text_in(hit, "node")) {
        snprintf(node.text, sizeof node.text, " of %s", text_in(hit, "node"));
        replace_control_characters(node.text);
    }
    return node;
}

static void explain_too_fast(FILE *out, const value_node *refusal, const value_node *evidence) {
    const char *allowance = text_in(evidence, "allowance");
    const char *verb = strcmp(allowance, "rising") == 0    ? "rose"
                       : strcmp(allowance, "falling") == 0 ? "fell"
                                                           : "moved";
    fprintf(out, "%s too fast. The way to %s needed %.12g of its %s allowance, and it had %.12g.",
            verb, place_in(refusal, "to").text, rounded(number_in(evidence, "needed")), allowance,
            rounded(number_in(evidence, "had")));
}

static void explain_blocked(FILE *out, const value_node *refusal, const value_node *evidence) {
    const char *blocker = text_in(refusal, "blocker");
    fprintf(out, "was blocked%s%s on its way to %s.", *blocker ? " by " : "", blocker,
            place_in(refusal, "to").text);
    if (node_is(node_member(evidence, "point"), NODE_ARRAY)) {
        fprintf(out, " It struck a face%s at %s,", node_in(evidence).text,
                place_in(evidence, "point").text);
    } else {
        fputs(" No way there was found that it could afford,", out);
    }
    fprintf(out, " and was stopped %.12g short.", rounded(number_in(refusal, "excess")));
}

static void explain_airborne(FILE *out, const value_node *refusal, const value_node *evidence) {
    fprintf(out,
            "was airborne, %.12g too high at %s. Its footing at %s, %.12g s before, allows a "
            "height of %.12g by now.",
            rounded(number_in(refusal, "excess")), place_in(refusal, "to").text,
            place_in(evidence, "footing").text,
            rounded(number_in(refusal, "time") - number_in(evidence, "time")),
            rounded(number_in(evidence, "limit")));
}

static void explain_shot(FILE *out, const value_node *refusal) {
    fprintf(out, "shot from %s", place_in(refusal, "origin").text);
    if (verdict_has_reason(refusal, "occluded")) {
        fprintf(out, " at %s, which was occluded by %s.", text_in(refusal, "target"),
                text_in(refusal, "body"));
    } else if (verdict_has_reason(refusal, "unexposed")) {
        fputs(", unexposed: it peeked and was back before anyone could see it.", out);
    } else {
        fputs(", a bad origin: it was not within reach of there, had no clear line to it, or was "
              "hovering.",
              out);
    }
}

const char *refused_body(const value_node *refusal) {
    return text_in(refusal, node_member(refusal, "shooter") ? "shooter" : "body");
}

void print_explanation(FILE *out, const value_node *refusal) {
    const value_node *evidence = node_member(refusal, "evidence");
    const value_node *tick = node_member(refusal, "tick");
    fprintf(out, "%.3f s, tick %" PRId64 ": %s ", number_in(refusal, "time"),
            node_is(tick, NODE_INTEGER) ? tick->integer : 0, refused_body(refusal));
    if (verdict_has_reason(refusal, "too_fast")) {
        explain_too_fast(out, refusal, evidence);
    } else if (verdict_has_reason(refusal, "blocked")) {
        explain_blocked(out, refusal, evidence);
    } else if (verdict_has_reason(refusal, "airborne")) {
        explain_airborne(out, refusal, evidence);
    } else {
        explain_shot(out, refusal);
    }
    bool is_late = node_is(node_member(refusal, "late"), NODE_TRUE);
    fputs(is_late ? " It was late: a stall of its line explains this.\n" : "\n", out);
}
