/* Checks on a still's structure, made before a codec sees it: some codecs allocate whatever the header asks for, and
 * some return half a picture from half a file. */
#pragma once
#include "formats/file.h"

/* Refuses a PNG, JPEG, TIFF or ICO file that is cut short, damaged or past the limits. `exif` is the part that
 * holds its orientation, or empty. */
flip_result still_check(const file *source, span *exif, flip_error *err);
