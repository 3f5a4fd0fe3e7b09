/* Reads decimal numbers: correctly rounded, and the same in every locale. */
#ifndef API_IMPORT_DECIMAL_H
#define API_IMPORT_DECIMAL_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Whether the whole text is a number. The exponent may follow e, E, d or D. Infinities and NaN
 * count as numbers; one too large for a double reads as infinity, and one too small as zero.
 */
bool mesh_parse_decimal(const char *text, size_t length, double *value);

#ifdef __cplusplus
}
#endif

#endif
