/* Chooses among the palette colours around a pixel's own.
 *
 * The pattern is fixed to the canvas, so it holds still from frame to frame and compresses well. It is used only in
 * slow gradients, which would otherwise show bands. */
#pragma once
#include "palette.h"

#include <stdlib.h>

enum { WHOLE_SHARE = 1 << 15 };

/* The nearest colour to a wanted one, and two to mix it with. One that is of no use repeats the nearest. */
typedef struct blend {
    uint8_t nearest, partners[2];
    int span;             /* the color_error between the nearest and the first partner */
    int32_t slopes[2][3]; /* how a partner's share grows with each channel's distance from the nearest */
} blend;

/* The best index, and one that would do as well, which may be the same. */
typedef struct choice {
    uint8_t index, other;
    bool patterned;
} choice;

blend blend_for(const palette_search *search, const palette *colors, uint32_t color);

static inline int blend_share(const blend *mix, int partner, uint32_t nearest, uint32_t color) {
    const int32_t *slope = mix->slopes[partner];
    return slope[0] * (channel_of(color, 0) - channel_of(nearest, 0)) +
           slope[1] * (channel_of(color, 1) - channel_of(nearest, 1)) +
           slope[2] * (channel_of(color, 2) - channel_of(nearest, 2));
}

static inline choice dither(const blend *mix, const palette *colors, const image *picture, int32_t x, int32_t y) {
    enum { STEP = WHOLE_SHARE / 32, FLAT = 3 * STEP, LEEWAY = 6 * STEP, BUSY_LEEWAY = 12 * STEP };
    static const uint8_t bayer[4][4] = {{1, 17, 5, 21}, {25, 9, 29, 13}, {7, 23, 3, 19}, {31, 15, 27, 11}};
    const uint32_t *pixel = image_at(picture, x, y), nearest = colors->colors[mix->nearest];
    int share = blend_share(mix, 0, nearest, *pixel);
    if (8 * color_error(pixel[-(x > 0)], pixel[x + 1 < picture->width]) >= mix->span)
        return (choice){mix->nearest, share > WHOLE_SHARE / 2 - BUSY_LEEWAY ? mix->partners[0] : mix->nearest, false};

    /* The partners take the two ends of the pattern's range. Below FLAT, a flat colour stays free of speckles. */
    int threshold = bayer[y & 3][x & 3] * STEP, second = blend_share(mix, 1, nearest, *pixel);
    if (second > FLAT && second > WHOLE_SHARE - threshold) return (choice){mix->partners[1], mix->partners[1], true};
    uint8_t partner = share > FLAT ? mix->partners[0] : mix->nearest;
    return (choice){share > threshold ? partner : mix->nearest,
                    (share > threshold) != (abs(share - threshold) < LEEWAY) ? partner : mix->nearest, true};
}
