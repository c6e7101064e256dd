#include "formats/image.h"

#include "formats/animation.h"
#include "formats/bmp.h"
#include "formats/exif.h"
#include "formats/still.h"

static flip_result decode_first_frame(const reel_system *system, file *source, bitmap *out, flip_error *err) {
    reel *frames = NULL;
    flip_result result = animation_open(system, source, &frames, err);
    if (!result && frames->warning) result = fail(err, FLIP_E_FORMAT, "%s", frames->warning);
    if (!result) result = reel_decode(frames, 0, out, err);
    reel_close(frames);
    return result;
}

flip_result image_decode(const reel_system *system, file *source, bitmap *out, flip_error *err) {
    *out = (bitmap){0};
    if (is_animation(source)) return decode_first_frame(system, source, out, err);
    span exif = {0};
    flip_result result = source->format == FORMAT_BMP ? bmp_read(file_bytes(source), source->name, out, err)
                                                      : still_check(source, &exif, err);
    if (!result && !out->pixels)
        result = system->decode_still(system->codecs, source->data, source->size, source->name, out, err);
    return result ? result : exif_turn_upright(exif, out, source->name, err);
}

flip_result image_load(const reel_system *system, const char *name, bitmap *out, flip_error *err) {
    file source;
    flip_result result = file_read(&system->files, name, &source, err);
    if (!result) result = image_decode(system, &source, out, err);
    file_free(&source);
    return result;
}
