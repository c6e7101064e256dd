/* Reading a sprite through a warp. */
#pragma once
#include "core/raster/blend.h"

/* Warped draws are painted this many columns at a time. */
enum { STRIP = 256 };

enum { SHARE_BITS = 7 };

/* Eight places along one axis of a sprite: a pixel, and the share of the next one. */
typedef struct taps {
    vec index, share;
} taps;

ALWAYS_INLINE taps find_taps(vec position, int size, bool smooth) {
    vec held = min32(max32(position, splat(0)), splat((uint32_t)(size - 1) << SAMPLE_BITS));
    vec index = right32(held, SAMPLE_BITS);
    if (smooth) index = min32(index, splat((uint32_t)max_int(size - 2, 0)));
    return (taps){index, subtract32(right32(held, SAMPLE_BITS - SHARE_BITS), left32(index, SHARE_BITS))};
}

ALWAYS_INLINE vec gather(const uint32_t *pixels, const uint32_t *at) {
    return join(_mm_set_epi32((int)pixels[at[3]], (int)pixels[at[2]], (int)pixels[at[1]], (int)pixels[at[0]]),
                _mm_set_epi32((int)pixels[at[7]], (int)pixels[at[6]], (int)pixels[at[5]], (int)pixels[at[4]]));
}

/* Eight pixels, each mixed with the one to its right. */
ALWAYS_INLINE vec_pair gather_mixed(const uint32_t *pixels, const uint32_t *at, vec_pair weights) {
    return (vec_pair){
        mix_across(load_pairs(pixels + at[0], pixels + at[1], pixels + at[4], pixels + at[5]), weights.first),
        mix_across(load_pairs(pixels + at[2], pixels + at[3], pixels + at[6], pixels + at[7]), weights.second)};
}

ALWAYS_INLINE vec mix_rows(vec_pair upper, vec_pair lower, vec_pair weights) {
    return pack16(mix_down(upper.first, lower.first, weights.first),
                  mix_down(upper.second, lower.second, weights.second));
}

/* Points are aimed in one loop and fetched in another, which keeps each chain of dependent instructions short. */
ALWAYS_INLINE void take_aim(aim *out, bitmap source, vec u, vec v, bool smooth) {
    taps across = find_taps(u, source.width, smooth), down = find_taps(v, source.height, smooth);
    store(out->at, add32(multiply32(down.index, splat((uint32_t)source.width)), across.index));
    if (!smooth) return;
    store(out->across, across.share);
    store(out->down, down.share);
}

/* Eight samples for each aim. A smooth source must be at least two pixels wide. */
static void fetch(uint32_t *out, const aim *aims, int count, bitmap source, bool smooth) {
    const uint32_t *below = source.pixels + (source.height > 1 ? source.width : 0);
    for (const aim *a = aims; a < aims + count && !smooth; a++, out += 8) store(out, gather(source.pixels, a->at));
    for (const aim *a = aims; a < aims + count && smooth; a++, out += 8) {
        vec_pair across = across_weights(load(a->across));
        store(out, mix_rows(gather_mixed(source.pixels, a->at, across), gather_mixed(below, a->at, across),
                            down_weights(load(a->down))));
    }
}

/* The columns' part of a warp, in whole vectors. Sums of parts that overflow still come out right near the sprite. */
static void tabulate(const warp *map, int left, int count, uint32_t *u, uint32_t *v) {
    warp copy = *map;
    for (int i = 0; i < ((count + 7) & ~7); i++) {
        u[i] = (uint32_t)warp_column_u(&copy, left + i);
        v[i] = (uint32_t)warp_column_v(&copy, left + i);
    }
}

/* ---- Upright: each source row is scaled once, then repeated or mixed with the next ---- */

typedef struct strip {
    bitmap source;
    int width;
    uint32_t index[STRIP];
    vec_pair weights[STRIP / 8];
} strip;

/* Returns whether all the pixels are opaque. */
static bool scale_nearest(const strip *s, int y, uint32_t *out) {
    const uint32_t *from = bitmap_at(s->source, 0, y);
    vec common = splat(UINT32_MAX);
    for (int x = 0; x < s->width; x += 8) {
        vec pixels = gather(from, s->index + x);
        common = vec_and(common, pixels);
        store(out + x, pixels);
    }
    return opaque_lanes(common) == 0xFF;
}

typedef struct mixed_row {
    vec_pair cells[STRIP / 8];
    int y;
} mixed_row;

/* Row y, mixed across, from one of two that are kept. */
static const vec_pair *mixed_across(const strip *s, int y, mixed_row rows[2]) {
    mixed_row *row = &rows[y & 1];
    if (row->y == y) return row->cells;
    row->y = y;
    const uint32_t *from = bitmap_at(s->source, 0, y);
    for (int i = 0; i * 8 < s->width; i++) {
        uint32_t twice[] = {*from, *from};
        vec_pair mixed = gather_mixed(s->source.width > 1 ? from : twice, s->index + i * 8, s->weights[i]);
        row->cells[i].first = mixed.first;
        row->cells[i].second = mixed.second;
    }
    return row->cells;
}

/* Returns whether all the pixels are opaque. */
static bool scale_smoothly(const strip *s, int v, mixed_row rows[2], uint32_t *out) {
    int y = v >> SAMPLE_BITS, share = (v - (y << SAMPLE_BITS)) >> (SAMPLE_BITS - SHARE_BITS);
    const vec_pair *upper = mixed_across(s, y, rows), *lower = share ? mixed_across(s, y + 1, rows) : upper;
    vec_pair weights = down_weights(splat((uint32_t)share));
    vec common = splat(UINT32_MAX);
    for (int x = 0, width = s->width; x < width; x += 8) {
        vec pixels = mix_rows(*upper++, *lower++, weights);
        common = vec_and(common, pixels);
        store(out + x, pixels);
    }
    return opaque_lanes(common) == 0xFF;
}

static void paint_scaled_strip(block to, rect area, const draw *d, const warp *map) {
    strip s;
    mixed_row rows[2];
    uint32_t samples[STRIP];
    s.source = d->image->image;
    s.width = area.right - area.left;
    rows[0].y = rows[1].y = -1;
    tabulate(map, area.left, s.width, s.index, samples);
    for (int x = 0; x < s.width; x += 8) {
        taps across = find_taps(load(s.index + x), s.source.width, d->smooth);
        store(s.index + x, across.index);
        s.weights[x / 8] = across_weights(across.share);
    }
    for (int y = area.top, count; y < area.bottom; y += count, to.pixels += count * to.stride) {
        int last = (s.source.height - 1) << SAMPLE_BITS, v = min_int(max_int((int)warp_row_v(map, y), 0), last);
        for (count = 1; !d->smooth && y + count < area.bottom && (warp_row_v(map, y + count) ^ v) >> SAMPLE_BITS == 0;)
            count++;
        bool opaque = d->smooth ? scale_smoothly(&s, v, rows, samples) : scale_nearest(&s, v >> SAMPLE_BITS, samples);
        blend_block(opaque && d->color == NO_TINT ? BLEND_COPY : d->blend, to, (block){samples, 0}, s.width, count,
                    d->color);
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

static void paint_turned_strip(block to, rect area, const draw *d, const warp *map) {
    uint32_t us[STRIP + 8], vs[STRIP + 8], samples[STRIP];
    aim aims[STRIP / 8];
    tabulate(map, area.left, area.right - area.left + 7, us, vs);
    bitmap source = d->image->image;
    outline shape = find_outline(map, source);
    for (int y = area.top; y < area.bottom; y++, to.pixels += to.stride) {
        int left = area.left, right = area.right;
        if (!outline_row(&shape, y, &left, &right)) continue;
        vec row_u = splat((uint32_t)warp_row_u(map, y)), row_v = splat((uint32_t)warp_row_v(map, y));
        int first = left - area.left, cells = (right - left + 7) / 8;
        for (int i = 0; i < cells; i++)
            take_aim(&aims[i], source, add32(load(us + first + i * 8), row_u), add32(load(vs + first + i * 8), row_v),
                     d->smooth);
        fetch(samples, aims, cells, source, d->smooth);
        blend_block(d->blend, block_moved(to, first, 0), (block){samples, 0}, right - left, 1, d->color);
    }
}

/* `to` starts at the top left of `area`. */
static void paint_warped(block to, rect area, const draw *d, const warp *map) {
    for (int left = area.left; left < area.right; left += STRIP) {
        rect part = {left, area.top, min_int(left + STRIP, area.right), area.bottom};
        block at = {to.pixels + (left - area.left), to.stride};
        (d->kind == DRAW_SCALED ? paint_scaled_strip : paint_turned_strip)(at, part, d, map);
    }
}

static void scale_whole(bitmap out, const sprite *source, const warp *map, bool smooth) {
    draw d = {.image = (sprite *)source, .color = NO_TINT, .kind = DRAW_SCALED, .smooth = smooth, .blend = BLEND_COPY};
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
