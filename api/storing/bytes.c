/* Writes and reads stored numbers and texts. */
#include "api/storing/bytes.h"

#include <endian.h>
#include <string.h>

void put_unsigned(byte_buffer *out, uint64_t value, size_t size) {
    uint64_t little = htole64(value);
    buffer_append(out, (const char *)&little, size);
}

void put_double(byte_buffer *out, double value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put_unsigned(out, bits, sizeof bits);
}

void put_vector(byte_buffer *out, col_vec vector) {
    put_double(out, vector.x);
    put_double(out, vector.y);
    put_double(out, vector.z);
}

void put_rotation(byte_buffer *out, col_quat rotation) {
    put_vector(out, (col_vec){rotation.x, rotation.y, rotation.z});
    put_double(out, rotation.w);
}

void put_text(byte_buffer *out, const char *text) {
    buffer_append(out, text, strlen(text) + 1);
}

const char *take_bytes(byte_reader *in, size_t size) {
    if (size > in->left) {
        *in = (byte_reader){.next = "", .overrun = true};
        return NULL;
    }
    const char *taken = in->next;
    in->next += size;
    in->left -= size;
    return taken;
}

uint64_t take_unsigned(byte_reader *in, size_t size) {
    uint64_t little = 0;
    const char *bytes = take_bytes(in, size);
    if (bytes) {
        memcpy(&little, bytes, size);
    }
    return le64toh(little);
}

double take_double(byte_reader *in) {
    uint64_t bits = take_unsigned(in, sizeof bits);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

col_vec take_vector(byte_reader *in) {
    col_vec vector;
    vector.x = take_double(in);
    vector.y = take_double(in);
    vector.z = take_double(in);
    return vector;
}

col_quat take_rotation(byte_reader *in) {
    col_vec axis = take_vector(in);
    return (col_quat){axis.x, axis.y, axis.z, take_double(in)};
}

const char *take_text(byte_reader *in) {
    const char *text = take_bytes(in, strnlen(in->next, in->left) + 1);
    return text ? text : "";
}
