/* Goes byte by byte, so that the machine's own order does not matter. */
#include "core/referee/saving/bytes.h"

#include "core/math/vec.h"
#include "core/referee/saving/format.h"

#include <float.h>
#include <string.h>

void put_byte(byte_writer *out, unsigned value) {
    if (out->size < out->room) {
        out->bytes[out->size] = (uint8_t)value;
    }
    out->size++;
}

void put_integer(byte_writer *out, uint64_t value) {
    for (int shift = 0; shift < 64; shift += 8) {
        put_byte(out, (uint8_t)(value >> shift));
    }
}

/* Absurd settings, such as next to no gravity, can overflow the ledger. */
static void put_within(byte_writer *out, double value, double least, double most) {
    double held = isnan(value) ? 0 : clamp(value, least, most);
    uint64_t bits;
    memcpy(&bits, &held, sizeof bits);
    put_integer(out, bits);
}

void put_number(byte_writer *out, double value) {
    put_within(out, value, -DBL_MAX, DBL_MAX);
}

void put_amount(byte_writer *out, double value) {
    put_within(out, value, 0, LARGEST_SAVED_AMOUNT);
}

void put_vector(byte_writer *out, col_vec value) {
    put_within(out, value.x, -LARGEST_SAVED_AMOUNT, LARGEST_SAVED_AMOUNT);
    put_within(out, value.y, -LARGEST_SAVED_AMOUNT, LARGEST_SAVED_AMOUNT);
    put_within(out, value.z, -LARGEST_SAVED_AMOUNT, LARGEST_SAVED_AMOUNT);
}

bool reader_require(byte_reader *in, bool holds) {
    in->has_failed |= !holds;
    return !in->has_failed;
}

unsigned take_byte(byte_reader *in, unsigned most) {
    if (!reader_require(in, in->left > 0 && *in->bytes <= most)) {
        return 0;
    }
    in->left--;
    return *in->bytes++;
}

uint64_t take_integer(byte_reader *in) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 8) {
        value |= (uint64_t)take_byte(in, UINT8_MAX) << shift;
    }
    return in->has_failed ? 0 : value;
}

static double take_within(byte_reader *in, double least, double most) {
    uint64_t bits = take_integer(in);
    double value;
    memcpy(&value, &bits, sizeof value);
    return reader_require(in, value >= least && value <= most) ? value : 0;
}

double take_number(byte_reader *in) {
    return take_within(in, -DBL_MAX, DBL_MAX);
}

double take_amount(byte_reader *in) {
    return take_within(in, 0, LARGEST_SAVED_AMOUNT);
}

col_vec take_vector(byte_reader *in, int dimensions) {
    double deepest = dimensions == 2 ? 0 : LARGEST_SAVED_AMOUNT;
    col_vec value;
    value.x = take_within(in, -LARGEST_SAVED_AMOUNT, LARGEST_SAVED_AMOUNT);
    value.y = take_within(in, -LARGEST_SAVED_AMOUNT, LARGEST_SAVED_AMOUNT);
    value.z = take_within(in, -deepest, deepest);
    return value;
}
