/* EXIF in JPEG and TIFF, and the checks on BMP and ICO. */
#include "fuzz/target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    span input = {data, size};
    file_format format = format_of(input);
    return format == FORMAT_GIF || format == FORMAT_JSON ? -1 : play(input, format);
}
