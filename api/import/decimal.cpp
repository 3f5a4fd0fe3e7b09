/* std::from_chars for C. It is several times faster than strtod, and ignores the locale. */
#include "api/import/decimal.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace {

/* So few digits cannot leave a double's range without an exponent, whose sign then says how. */
constexpr size_t MAX_UNUSUAL_LENGTH = 128;

bool is_exponent_mark(char letter) {
    return letter == 'e' || letter == 'E' || letter == 'd' || letter == 'D';
}

/* What from_chars declines: Fortran's exponents, and numbers beyond the range of a double. */
bool parse_unusual(const char *text, size_t length, double *value) {
    char copy[MAX_UNUSUAL_LENGTH];
    if (length > sizeof copy) {
        return false;
    }
    char *end = std::replace_copy_if(text, text + length, copy, is_exponent_mark, 'e');
    std::from_chars_result result = std::from_chars(copy, end, *value);
    if (result.ptr != end || result.ec == std::errc::invalid_argument) {
        return false;
    }
    if (result.ec == std::errc::result_out_of_range) {
        *value = std::find(copy + 1, end, '-') != end ? 0 : HUGE_VAL;
    }
    return true;
}

} // namespace

bool mesh_parse_decimal(const char *text, size_t length, double *value) {
    if (length > 1 && text[0] == '+' && text[1] != '-') {
        text++;
        length--;
    }
    std::from_chars_result result = std::from_chars(text, text + length, *value);
    if (result.ec == std::errc() && result.ptr == text + length) {
        return true;
    }
    return parse_unusual(text, length, value);
}
