/* BMP files: the checks before a codec sees one, and the run-length kinds, which are expanded here. For those WIC costs
 * a second copy of the picture and its own start-up, to do less work than checking the runs does. */
#pragma once
#include "core/bitmap.h"
#include "formats/file.h"

/* Refuses one that is cut short, damaged or past the limits. Fills `out` if it is run-length coded. */
flip_result bmp_read(span bmp, const char *name, bitmap *out, flip_error *err);
