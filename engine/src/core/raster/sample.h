/* Reading a sprite through a warp. */
#pragma once
#include "core/raster/blend.h"

/* Warped draws are painted this many columns at a time. */
enum { STRIP = 256 };

/* Eight places along one axis of a sprite: a pixel, and how much of the next one to mix in. */
typedef struct taps {
    vec index, weight;
} taps;

ALWAYS_INLINE taps find_taps(vec position, int size, bool smooth) {
    vec held = min32(max32(position, splat(0)), splat((uint32_t)(size - 1) << SAMPLE_BITS));
    vec index = right32(held, SAMPLE_BITS);
    if (!smooth) return (taps){index, index};
    index = min32(index, splat((uint32_t)max_int(size - 2, 0)));
    return (taps){index, weights(subtract32(right32(held, SAMPLE_BITS - 8), left32(index, 8)))};
}

ALWAYS_INLINE vec gather(const uint32_t *pixels, const uint32_t *at) {
    return join(_mm_set_epi32((int)pixels[at[3]], (int)pixels[at[2]], (int)pixels[at[1]], (int)pixels[at[0]]),
                _mm_set_epi32((int)pixels[at[7]], (int)pixels[at[6]], (int)pixels[at[5]], (int)pixels[at[4]]));
}

/* Eight pixels, each mixed with the one to its right. */
ALWAYS_INLINE wide gather_mixed(const uint32_t *pixels, const uint32_t *at, vec weight) {
    vec a = load_pairs(pixels + at[0], pixels + at[1], pixels + at[4], pixels + at[5]);
    vec b = load_pairs(pixels + at[2], pixels + at[3], pixels + at[6], pixels + at[7]);
    return mix(widen(evens(a, b)), widen(odds(a, b)), weight);
}

/* The sprite at eight points. */
ALWAYS_INLINE vec sample(bitmap source, vec u, vec v, bool smooth) {
    taps across = find_taps(u, source.width, smooth), down = find_taps(v, source.height, smooth);
    uint32_t at[8];
    store(at, add32(multiply32(down.index, splat((uint32_t)source.width)), across.index));
    if (!smooth) return gather(source.pixels, at);
    const uint32_t *below = source.pixels + (source.height > 1 ? source.width : 0);
    return narrow(
        mix(gather_mixed(source.pixels, at, across.weight), gather_mixed(below, at, across.weight), down.weight));
}

/* The columns' part of a warp, in whole vectors. Sums of parts that overflow still come out right near the sprite. */
static void tabulate(const warp *map, int left, int count, uint32_t *u, uint32_t *v) {
    for (int i = 0; i < ((count + 7) & ~7); i++) {
        u[i] = (uint32_t)warp_column_u(map, left + i);
        if (v) v[i] = (uint32_t)warp_column_v(map, left + i);
    }
}

/* ---- Upright: each source row is scaled once, then repeated or mixed with the next ---- */

typedef struct strip {
    bitmap source;
    int width;
    bool smooth;
    uint32_t index[STRIP], weight[STRIP];
    struct scaled_row {
        int y;
        bool opaque;
        uint32_t pixels[STRIP];
    } rows[2];
} strip;

static const struct scaled_row *scale_row(strip *s, int y) {
    struct scaled_row *row = &s->rows[y & 1];
    if (row->y == y) return row;
    const uint32_t *from = bitmap_at(s->source, 0, y);
    vec common = splat(UINT32_MAX);
    for (int x = 0; x < s->width; x += 8) {
        vec pixels =
            s->smooth ? narrow(gather_mixed(from, s->index + x, load(s->weight + x))) : gather(from, s->index + x);
        common = vec_and(common, pixels);
        store(row->pixels + x, pixels);
    }
    row->y = y;
    row->opaque = signs32(equal8(common, splat(UINT32_MAX))) == 0xFF;
    return row;
}

static void paint_scaled_strip(block to, rect area, const sprite *image, const warp *map, bool smooth, uint32_t tint) {
    strip s;
    s.source = image->image;
    s.width = area.right - area.left;
    s.smooth = smooth && s.source.width > 1;
    s.rows[0].y = s.rows[1].y = -1;
    tabulate(map, area.left, s.width, s.index, NULL);
    for (int x = 0; x < s.width; x += 8) {
        taps across = find_taps(load(s.index + x), s.source.width, smooth);
        store(s.index + x, across.index);
        store(s.weight + x, across.weight);
    }
    blend mode = blend_for(image, tint, smooth);
    for (int y = area.top; y < area.bottom; y++, to.pixels += to.stride) {
        int v = min_int(max_int((int)warp_row_v(map, y), 0), (s.source.height - 1) << SAMPLE_BITS);
        int share = smooth ? v >> (SAMPLE_BITS - 8) & 255 : 0;
        const struct scaled_row *upper = scale_row(&s, v >> SAMPLE_BITS);
        uint32_t mixed[STRIP];
        block from = {(uint32_t *)upper->pixels, 0};
        bool opaque = upper->opaque;
        if (share) {
            const struct scaled_row *lower = scale_row(&s, upper->y + 1);
            vec weight = weights(splat((uint32_t)share));
            for (int x = 0; x < s.width; x += 8)
                store(mixed + x, narrow(mix(widen(load(upper->pixels + x)), widen(load(lower->pixels + x)), weight)));
            from.pixels = mixed;
            opaque &= lower->opaque;
        }
        blend_block(opaque && tint == NO_TINT ? BLEND_COPY : mode, to, from, s.width, 1, tint);
    }
}

/* ---- Rotated ---- */

/* The columns of row y where one of a warp's coordinates lies on the sprite: from low + y * slope to high + y * slope.
 */
typedef struct slab {
    double low, high, slope;
} slab;

static slab find_slab(const warp *map, int64_t origin, int64_t across, int64_t down, int size) {
    const double one = (double)((int64_t)1 << WARP_BITS), margin = one / 1024;
    double inverse = 1 / (across ? (double)across : 1e-3), slope = -(double)down * inverse;
    double shift = map->x - map->y * slope;
    double a = (-margin - (double)origin) * inverse + shift,
           b = ((size - 1) * one + margin - (double)origin) * inverse + shift;
    return (slab){a < b ? a : b, a < b ? b : a, slope};
}

typedef struct outline {
    slab u, v;
} outline;

static outline find_outline(const warp *map, bitmap source) {
    return (outline){find_slab(map, map->u, map->ux, map->uy, source.width),
                     find_slab(map, map->v, map->vx, map->vy, source.height)};
}

/* Narrows the columns from *left to *right to those of row y that can show a sprite with a transparent border. */
ALWAYS_INLINE bool outline_row(const outline *o, int y, int *left, int *right) {
    double u = y * o->u.slope, v = y * o->v.slope;
    double low = o->u.low + u > o->v.low + v ? o->u.low + u : o->v.low + v;
    double high = o->u.high + u < o->v.high + v ? o->u.high + u : o->v.high + v;
    low = low > *left ? low : *left;
    high = high < *right - 1 ? high : *right - 1;
    if (low > high) return false;
    *left = (int)low;
    *right = (int)high + 1;
    return true;
}

static void paint_turned_strip(block to, rect area, const sprite *image, const warp *map, bool smooth, uint32_t tint) {
    uint32_t us[STRIP + 8], vs[STRIP + 8], samples[STRIP];
    tabulate(map, area.left, area.right - area.left + 7, us, vs);
    bitmap source = image->image;
    outline shape = find_outline(map, source);
    blend mode = blend_for(image, tint, smooth);
    for (int y = area.top; y < area.bottom; y++, to.pixels += to.stride) {
        int left = area.left, right = area.right;
        if (!outline_row(&shape, y, &left, &right)) continue;
        vec row_u = splat((uint32_t)warp_row_u(map, y)), row_v = splat((uint32_t)warp_row_v(map, y));
        int first = left - area.left, count = right - left;
        for (int x = 0; x < count; x += 8) {
            vec u = add32(load(us + first + x), row_u), v = add32(load(vs + first + x), row_v);
            store(samples + x, smooth ? sample(source, u, v, true) : sample(source, u, v, false));
        }
        blend_block(mode, (block){to.pixels + first, 0}, (block){samples, 0}, count, 1, tint);
    }
}

/* `to` starts at the top left of `area`. */
static void paint_warped(block to, rect area, const draw *d, const warp *map) {
    for (int left = area.left; left < area.right; left += STRIP) {
        rect part = {left, area.top, min_int(left + STRIP, area.right), area.bottom};
        block at = {to.pixels + (left - area.left), to.stride};
        (d->kind == DRAW_SCALED ? paint_scaled_strip : paint_turned_strip)(at, part, d->image, map, d->smooth,
                                                                           d->color);
    }
}

static void scale_whole(bitmap out, const sprite *source, const warp *map, bool smooth) {
    draw d = {.image = (sprite *)source, .color = NO_TINT, .kind = DRAW_SCALED, .smooth = smooth};
    paint_warped(block_at(out, 0, 0), (rect){0, 0, out.width, out.height}, &d, map);
}

/* ---- Halving ---- */

/* Rounds up from row to row and down from column to column, so that halving again and again does not brighten. */
ALWAYS_INLINE vec halve_eight(const uint32_t *upper, const uint32_t *lower, int across) {
    vec a = average8(load(upper), load(lower));
    if (across == 1) return a;
    vec b = average8(load(upper + 8), load(lower + 8));
    vec low = vec_not(join(low_half(a), low_half(b))), high = vec_not(join(high_half(a), high_half(b)));
    return vec_not(average8(evens(low, high), odds(low, high)));
}

static void halve_area(bitmap out, rect area, bitmap source, int across, int down) {
    for (int y = area.top; y < area.bottom; y++) {
        const uint32_t *upper = bitmap_at(source, 0, y * down);
        const uint32_t *lower = bitmap_at(source, 0, min_int(y * down + down, source.height) - 1);
        uint32_t *to = bitmap_at(out, 0, y);
        ptrdiff_t x = area.left;
        for (; x + 8 <= area.right && (x + 8) * across <= source.width; x += 8)
            store(to + x, halve_eight(upper + x * across, lower + x * across, across));
        if (x == area.right) continue;
        uint32_t ends[3][16];
        for (int i = 0; i < 16; i++) {
            int column = min_int((int)x * across + i, source.width - 1);
            ends[0][i] = upper[column];
            ends[1][i] = lower[column];
        }
        store(ends[2], halve_eight(ends[0], ends[1], across));
        memcpy(to + x, ends[2], (size_t)(area.right - x) * sizeof *to);
    }
}
