/* What all reels share. open.c chooses among them. */
#include "formats/reel.h"

#include "support/report.h"

#include <stdlib.h>

flip_result reel_check_count(int64_t count, const char *name, flip_error *err) {
    if (count < 1) return fail(err, FLIP_E_FORMAT, "%s: there are no frames", name);
    if (count > REEL_MAX_FRAMES) return fail(err, FLIP_E_LIMIT, "%s: past the limit of 1,000,000 frames", name);
    return FLIP_OK;
}

flip_result reel_create(size_t size, int64_t count, const char *name, reel **out, flip_error *err) {
    flip_result result = reel_check_count(count, name, err);
    if (result) return result;
    reel *self = calloc(1, size);
    double *durations = malloc((size_t)count * sizeof *durations);
    if (!self || !durations) {
        free(self);
        free(durations);
        return fail_memory(err);
    }
    for (int64_t i = 0; i < count; i++) durations[i] = 100;
    *self = (reel){.count = (int)count, .durations = durations, .bytes = size + (size_t)count * sizeof *durations};
    *out = self;
    return FLIP_OK;
}

flip_result reel_warn(reel *self, const flip_error *warning, flip_error *err) {
    if (!self->warning) self->warning = text_copy(warning->message);
    return self->warning ? FLIP_OK : fail_memory(err);
}

void reel_apply_colorkey(const reel *self, bitmap image) {
    if (!self->colorkey) return;
    uint32_t key = self->colorkey | 0xFF000000;
    size_t count = bitmap_bytes(image) / 4;
    for (size_t i = 0; i < count; i++) image.pixels[i] = image.pixels[i] == key ? 0 : image.pixels[i];
}

flip_result reel_decode_over(reel *self, int frame, bitmap *image, flip_error *err) {
    if (!self->sequential || image->width != self->width || image->height != self->height) bitmap_free(image);
    flip_result result = frame >= 0 && frame < self->count ? self->decode(self, frame, image, err)
                                                           : fail(err, FLIP_E_ARG, "there is no frame %d", frame);
    if (result) bitmap_free(image);
    else reel_apply_colorkey(self, *image);
    return result;
}

flip_result reel_decode(reel *self, int frame, bitmap *out, flip_error *err) {
    *out = (bitmap){0};
    return reel_decode_over(self, frame, out, err);
}

void reel_close(reel *self) {
    if (!self) return;
    if (self->close) self->close(self);
    for (int i = 0; i < self->tag_count; i++) {
        free((void *)self->tags[i].info.name);
        free(self->tags[i].frames);
    }
    free(self->tags);
    free(self->warning);
    free(self->durations);
    free(self);
}
