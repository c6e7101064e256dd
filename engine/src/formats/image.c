#include "formats/image.h"

#include "core/fail.h"

flip_result image_decode(const reel_system *system, file *source, bitmap *out, flip_error *err) {
    *out = (bitmap){0};
    if (source->format == FORMAT_JSON) return fail(err, FLIP_E_FORMAT, "%s: this is JSON, not an image", source->name);
    return system->decode_still(system->codecs, source->data, source->size, source->name, out, err);
}

flip_result image_load(const reel_system *system, const char *name, bitmap *out, flip_error *err) {
    file source;
    flip_result result = file_read(&system->files, name, &source, err);
    if (!result) result = image_decode(system, &source, out, err);
    file_free(&source);
    return result;
}
