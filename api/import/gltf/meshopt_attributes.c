/*
 * Version 1 of meshopt's attribute format, as appendix A of KHR_meshopt_compression defines it.
 * Debian 12's meshoptimizer 0.18 reads only version 0. With 0.23 or later this file is not needed.
 */
#include "api/import/gltf/meshopt.h"

enum {
    BLOCK_BYTES = 8192,
    LONGEST_BLOCK = 256, /* in elements, as is a group */
    GROUP_SIZE = 16,
    CHANNEL_SIZE = 4,
    SHORTEST_TAIL = 24
};

/* How one byte of every element in a block is stored. */
enum { NARROW_GROUPS, WIDE_GROUPS, ALL_ZERO, LITERAL };
/* How a channel's four bytes differ from those of the element before. */
enum { BYTE_DELTAS, SHORT_DELTAS, ROTATED_XOR };

typedef struct stream {
    mesh_bytes rest;
    size_t stride;
    const uint8_t *channel_modes;
    const uint8_t *previous; /* the last element that was decoded */
} stream;

/* NULL if the data ends too soon. */
static const uint8_t *take(stream *input, size_t count) {
    if (count > input->rest.size) {
        return NULL;
    }
    const uint8_t *taken = (const uint8_t *)input->rest.data;
    input->rest = mesh_bytes_after(input->rest, count);
    return taken;
}

static unsigned two_bits(const uint8_t *bytes, size_t index) {
    return (bytes[index / 4] >> (index % 4 * 2)) & 3U;
}

/* A delta of all ones stands for a whole byte, which follows the group. */
static bool read_group(stream *input, unsigned width, uint8_t *deltas) {
    const uint8_t *packed = take(input, GROUP_SIZE * width / 8);
    unsigned all_ones = (1U << width) - 1;
    for (unsigned i = 0; packed != NULL && width > 0 && i < GROUP_SIZE; i++) {
        unsigned bit = i * width;
        unsigned shift = width == 1 ? bit % 8 : 8 - width - bit % 8;
        deltas[i] = (uint8_t)((packed[bit / 8] >> shift) & all_ones);
        if (width < 8 && deltas[i] == all_ones) {
            const uint8_t *whole = take(input, 1);
            if (whole == NULL) {
                return false;
            }
            deltas[i] = *whole;
        }
    }
    return packed != NULL;
}

/* `deltas` starts zeroed. */
static bool read_deltas(stream *input, unsigned control, size_t count, uint8_t *deltas) {
    static const unsigned widths[2][4] = {
        [NARROW_GROUPS] = {0, 1, 2, 4}, [WIDE_GROUPS] = {1, 2, 4, 8}};
    if (control == ALL_ZERO) {
        return true;
    }
    if (control == LITERAL) {
        const uint8_t *literal = take(input, count);
        if (literal != NULL) {
            memcpy(deltas, literal, count);
        }
        return literal != NULL;
    }
    size_t group_count = (count + GROUP_SIZE - 1) / GROUP_SIZE;
    const uint8_t *header = take(input, (group_count + 3) / 4);
    bool read = header != NULL;
    for (size_t i = 0; read && i < group_count; i++) {
        read = read_group(input, widths[control][two_bits(header, i)], deltas + i * GROUP_SIZE);
    }
    return read;
}

/* Adds zigzag-coded differences, in separate lanes of `width` bits. */
static uint32_t add_in_lanes(uint32_t previous, uint32_t deltas, unsigned width) {
    uint32_t mask = (1U << width) - 1;
    uint32_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += width) {
        uint32_t zigzag = (deltas >> shift) & mask;
        uint32_t difference = zigzag % 2 == 1 ? ~(zigzag / 2) : zigzag / 2;
        sum |= (((previous >> shift) + difference) & mask) << shift;
    }
    return sum;
}

static uint32_t next_value(uint8_t mode, uint32_t previous, uint32_t deltas) {
    if (mode == BYTE_DELTAS || mode == SHORT_DELTAS) {
        return add_in_lanes(previous, deltas, mode == BYTE_DELTAS ? 8 : 16);
    }
    unsigned rotation = mode >> 4;
    return previous ^ (deltas >> rotation | deltas << ((32 - rotation) % 32));
}

static bool read_channel(stream *input, size_t channel, uint8_t controls, size_t count,
                         uint8_t *block) {
    uint8_t mode = input->channel_modes[channel];
    uint8_t deltas[CHANNEL_SIZE][LONGEST_BLOCK] = {{0}};
    bool read = mode == BYTE_DELTAS || mode == SHORT_DELTAS || mode % 16 == ROTATED_XOR;
    for (size_t byte = 0; read && byte < CHANNEL_SIZE; byte++) {
        read = read_deltas(input, two_bits(&controls, byte), count, deltas[byte]);
    }
    size_t offset = channel * CHANNEL_SIZE;
    uint32_t value = mesh_load_u32((const char *)input->previous + offset);
    for (size_t i = 0; read && i < count; i++) {
        const uint8_t joined[] = {deltas[0][i], deltas[1][i], deltas[2][i], deltas[3][i]};
        value = next_value(mode, value, mesh_load_u32((const char *)joined));
        for (size_t byte = 0; byte < CHANNEL_SIZE; byte++) {
            block[i * input->stride + offset + byte] = (uint8_t)(value >> (8 * byte));
        }
    }
    return read;
}

static bool read_block(stream *input, size_t count, uint8_t *block) {
    size_t channel_count = input->stride / CHANNEL_SIZE;
    const uint8_t *controls = take(input, channel_count);
    bool read = controls != NULL;
    for (size_t channel = 0; read && channel < channel_count; channel++) {
        read = read_channel(input, channel, controls[channel], count, block);
    }
    input->previous = block + (count - 1) * input->stride;
    return read;
}

bool meshopt_decode_attributes_version_1(uint8_t *output, size_t count, size_t stride,
                                         mesh_bytes packed) {
    size_t tail_size = stride + stride / CHANNEL_SIZE;
    size_t padded_size = tail_size < SHORTEST_TAIL ? SHORTEST_TAIL : tail_size;
    if (packed.size < 1 + padded_size) {
        return false;
    }
    const uint8_t *tail = (const uint8_t *)packed.data + packed.size - tail_size;
    stream input = {.rest = {packed.data + 1, packed.size - 1 - padded_size},
                    .stride = stride,
                    .channel_modes = tail + stride,
                    .previous = tail};
    size_t fitting = BLOCK_BYTES / stride / GROUP_SIZE * GROUP_SIZE;
    size_t block_size = fitting < LONGEST_BLOCK ? fitting : LONGEST_BLOCK;
    for (size_t done = 0; done < count; done += block_size) {
        size_t left = count - done;
        if (!read_block(&input, left < block_size ? left : block_size, output + done * stride)) {
            return false;
        }
    }
    return input.rest.size == 0;
}
