/* Painting a band. Included once for each instruction set, after its vector layer. */
#pragma once
#include "core/raster/sample.h"

/* Which of the next 64 reaches hold `position`, given that `count` are left. */
ALWAYS_INLINE uint64_t reaching(const reach *reaches, int count, int position) {
    /* A hit has first <= position and last > position - 1. */
    vec limits = splat((uint32_t)position | (uint32_t)(position - 1) << 16);
    uint64_t hits = 0;
    for (int i = 0; i < 64; i += 8)
        hits |= (uint64_t)signs32(equal32(greater16(load(reaches + i), limits), splat(0xFFFF0000))) << i;
    return count < 64 ? hits & bit_run(0, count) : hits;
}

static void pick_band(workspace *space, const draw_list *list, int band) {
    uint32_t *picked = space->picked;
    for (int i = 0; i < list->count; i += 64)
        for (uint64_t hits = reaching(list->bands + i, list->count - i, band); hits; hits &= hits - 1)
            *picked++ = (uint32_t)(i + lowest_bit(hits));
    space->count = (int)(picked - space->picked);
}

/* `to` starts at the top left of `part`, which lies in the draw's box. */
ALWAYS_INLINE void paint_draw(block to, rect part, const draw *d, const draw_list *list) {
    int width = part.right - part.left, height = part.bottom - part.top;
    if (d->kind == DRAW_BLIT) {
        block from = block_at(d->image->image, part.left - d->x, part.top - d->y);
        blend_block(blend_for(d->image, d->color, false), to, from, width, height, d->color);
    } else if (d->kind == DRAW_FILL) {
        fill_block(to, width, height, d->color, draw_opaque(d));
    } else {
        paint_warped(to, part, d, &list->warps[d->x]);
    }
}

/* Paints the first `count` picked draws back to front, from the last one that hides all of `area`. */
static void paint_plainly(const workspace *space, int count, const draw_list *list, block to, rect area) {
    int first = count - 1;
    for (; first >= 0; first--) {
        const draw *d = &list->draws[space->picked[first]];
        if (rect_contains(draw_box(d), area) && draw_opaque(d)) break;
    }
    if (first < 0) fill_block(to, area.right - area.left, area.bottom - area.top, list->background, true);
    for (int i = max_int(first, 0); i < count; i++) {
        const draw *d = &list->draws[space->picked[i]];
        rect part = rect_intersect(draw_box(d), area);
        if (rect_empty(part)) continue;
        paint_draw((block){to.pixels + (part.top - area.top) * to.stride + (part.left - area.left), to.stride}, part, d,
                   list);
    }
}

static void paint_area(workspace *space, const draw_list *list, bitmap target, rect area) {
    paint_plainly(space, space->count, list, block_at(target, area.left, area.top), area);
}
