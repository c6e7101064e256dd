/* Reading an engine's picture. */
#pragma once
#include "harness.h"

static inline flip_picture picture_of(flip_engine *engine) {
    flip_picture picture = {.size = sizeof picture};
    assert_ok(flip_get_picture(engine, &picture, NULL));
    return picture;
}

static inline uint32_t pixel(flip_engine *engine, int x, int y) {
    flip_picture picture = picture_of(engine);
    return picture.pixels[y * picture.width + x];
}

static inline uint32_t color_at(flip_engine *engine, double now) {
    assert_ok(flip_step(engine, now, NULL));
    return pixel(engine, 0, 0);
}
