/* Formats the reason for a failed start. */
#include "server/failure.h"

#include <stdarg.h>
#include <stdio.h>

bool fail_with(failure *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    return false;
}
