#include "dither.h"

#include <math.h>

typedef struct offset {
    float by[3];
} offset;

static offset between(uint32_t from, uint32_t to) {
    offset d;
    for (int c = 0; c < 3; c++) d.by[c] = (float)(channel_of(to, c) - channel_of(from, c));
    return d;
}

static float dot(offset a, offset b) { return a.by[0] * b.by[0] + a.by[1] * b.by[1] + a.by[2] * b.by[2]; }

static offset combine(float weight_a, offset a, float weight_b, offset b) {
    for (int c = 0; c < 3; c++) a.by[c] = weight_a * a.by[c] + weight_b * b.by[c];
    return a;
}

/* The other colour that is nearest to a point some way from colour `from`. With no other, `from` itself. */
static uint8_t toward(const palette_search *search, const palette *colors, int from, offset way, float times) {
    uint32_t probe = 0;
    for (int c = 0; c < 3; c++) {
        int value = channel_of(colors->colors[from], c) + (int)(way.by[c] * times);
        probe |= (uint32_t)(value < 0 ? 0 : value > 255 ? 255 : value) << 8 * c;
    }
    int found = palette_nearest(search, probe, from);
    return (uint8_t)(found == NO_COLOR ? from : found);
}

static void set_slopes(int32_t slopes[3], offset way, float divisor) {
    for (int c = 0; c < 3; c++) slopes[c] = (int32_t)(way.by[c] * WHOLE_SHARE / divisor);
}

blend blend_for(const palette_search *search, const palette *colors, uint32_t color) {
    uint8_t nearest = (uint8_t)palette_nearest(search, color, NO_COLOR);
    uint32_t from = colors->colors[nearest];
    offset miss = between(from, color);
    blend mix = {.nearest = nearest, .partners = {toward(search, colors, nearest, miss, 3), nearest}};
    if (mix.partners[0] == nearest) return mix;
    offset a = between(from, colors->colors[mix.partners[0]]);
    float aa = dot(a, a);
    mix.span = (int)aa;
    set_slopes(mix.slopes[0], a, aa);

    /* What the first partner cannot make up lies to one side, where the second is sought. */
    offset side = combine(1, miss, -dot(miss, a) / aa, a);
    if (dot(side, side) < 1) return mix;
    uint8_t second = toward(search, colors, nearest, side, sqrtf(aa / dot(side, side)));
    offset b = between(from, colors->colors[second]);
    float ab = dot(a, b), bb = dot(b, b), determinant = aa * bb - ab * ab;
    if (determinant < aa * bb / 4) return mix; /* the three are nearly in line */
    mix.partners[1] = second;
    set_slopes(mix.slopes[0], combine(bb, a, -ab, b), determinant);
    set_slopes(mix.slopes[1], combine(aa, b, -ab, a), determinant);
    return mix;
}
