/* A count of four bytes, a width of one, and the numbers. */
#include "api/storing/number_list.h"

#include <endian.h>
#include <string.h>

/* Returns whether nothing was lost. */
static bool write_floats(char *bytes, const double *numbers, size_t count) {
    bool is_exact = true;
    for (size_t i = 0; i < count; i++) {
        float narrow = (float)numbers[i];
        uint32_t bits;
        memcpy(&bits, &narrow, sizeof bits);
        bits = htole32(bits);
        memcpy(bytes + i * sizeof bits, &bits, sizeof bits);
        is_exact &= narrow == numbers[i];
    }
    return is_exact;
}

static void write_doubles(char *bytes, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        bits = htole64(bits);
        memcpy(bytes + i * sizeof bits, &bits, sizeof bits);
    }
}

void put_number_list(byte_buffer *out, const double *numbers, size_t count) {
    put_unsigned(out, count, 4);
    if (!buffer_reserve(out, 1 + count * sizeof(double))) {
        return;
    }
    char *bytes = out->bytes + out->size + 1;
    size_t width = write_floats(bytes, numbers, count) ? sizeof(float) : sizeof(double);
    if (width == sizeof(double)) {
        write_doubles(bytes, numbers, count);
    }
    put_unsigned(out, width, 1);
    out->size += count * width;
}

bool take_number_list(byte_reader *in, number_list *list) {
    list->count = take_unsigned(in, 4);
    list->width = take_unsigned(in, 1);
    list->bytes = take_bytes(in, list->count * list->width);
    return list->width == sizeof(float) || list->width == sizeof(double);
}

static double take_float(byte_reader *in) {
    uint32_t bits = (uint32_t)take_unsigned(in, sizeof bits);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

void number_list_copy(const number_list *list, double *numbers) {
    byte_reader in = {.next = list->bytes, .left = list->count * list->width};
    for (size_t i = 0; i < list->count; i++) {
        numbers[i] = list->width == sizeof(float) ? take_float(&in) : take_double(&in);
    }
}
