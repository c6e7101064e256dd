/* Chooses between two palette colours for a pixel.
 *
 * The pattern is fixed to the canvas, so it holds still from frame to frame and compresses well. It is used only in
 * slow gradients, which would otherwise show bands. */
#pragma once
#include "palette.h"

#include <stdlib.h>

/* The nearest colour to a wanted one, and another that lies beyond it. */
typedef struct blend {
    uint8_t nearest, beyond;
    int span; /* the color_error between the two */
} blend;

/* The best index, and one that would do as well, which may be the same. */
typedef struct choice {
    uint8_t index, other;
} choice;

static inline blend blend_for(const palette_search *search, const palette *colors, uint32_t color) {
    int nearest = palette_nearest(search, color, NO_COLOR);
    uint32_t from = colors->colors[nearest], past = 0;
    for (int c = 0; c < 3; c++) {
        int value = channel_of(color, c) * 3 - channel_of(from, c) * 2;
        past |= (uint32_t)(value < 0 ? 0 : value > 255 ? 255 : value) << 8 * c;
    }
    int beyond = palette_nearest(search, past, nearest);
    if (beyond == NO_COLOR) beyond = nearest;
    return (blend){(uint8_t)nearest, (uint8_t)beyond, color_error(from, colors->colors[beyond])};
}

static inline choice dither(blend mix, const palette *colors, const image *picture, int32_t x, int32_t y) {
    /* In 32nds of the way from `nearest` to `beyond`. Up to FLAT, a colour stays free of speckles. */
    enum { WHOLE_WAY = 32, FLAT = 3, SMOOTH_LEEWAY = 6, BUSY_LEEWAY = 12 };
    static const uint8_t bayer[4][4] = {{1, 17, 5, 21}, {25, 9, 29, 13}, {7, 23, 3, 19}, {31, 15, 27, 11}};
    const uint32_t *pixel = image_at(picture, x, y);
    int way = WHOLE_WAY * color_product(colors->colors[mix.nearest], *pixel, colors->colors[mix.beyond]);
    bool busy = 8 * color_error(pixel[-(x > 0)], pixel[x + 1 < picture->width]) >= mix.span;
    int past_threshold = way - (busy ? WHOLE_WAY / 2 : bayer[y & 3][x & 3]) * mix.span;
    int leeway = (busy ? BUSY_LEEWAY : SMOOTH_LEEWAY) * mix.span;
    /* Arithmetic, because a branch here is a coin toss. */
    int mixes = way > FLAT * mix.span, swap = mix.nearest ^ mix.beyond;
    int index = mix.nearest ^ swap * (mixes & (past_threshold > 0));
    return (choice){(uint8_t)index, (uint8_t)(index ^ swap * (mixes & (abs(past_threshold) < leeway)))};
}
