/* The C library has no shortest round-trip printer, so these few lines borrow the C++ one. */
#include "api/wire/number.h"

#include <charconv>
#include <cmath>

size_t format_integer(char *text, int64_t value) {
    return static_cast<size_t>(std::to_chars(text, text + NUMBER_TEXT_SIZE, value).ptr - text);
}

size_t format_number(char *text, double value) {
    // Whole numbers are common, quicker this way, and easier to read as 100000 than as 1e+05.
    if (std::fabs(value) < 1e15) {
        auto whole = static_cast<int64_t>(value);
        if (static_cast<double>(whole) == value) {
            return format_integer(text, whole);
        }
    }
    return static_cast<size_t>(std::to_chars(text, text + NUMBER_TEXT_SIZE, value).ptr - text);
}
