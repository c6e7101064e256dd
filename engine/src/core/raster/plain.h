/* Painting back to front. */
#pragma once
#include "core/raster/sample.h"

/* Blends only the inked part of each row, and copies a long opaque run within it. */
ALWAYS_INLINE void blit_shaped(blend mode, block to, const sprite *image, rect source, uint32_t color) {
    enum { LONG_RUN = 64 };
    wide tint = widen(splat(color));
    block from = block_at(image->image, 0, source.top);
    const row_shape *row = image->rows + source.top, *end = image->rows + source.bottom;
    for (; row < end; row++, to.pixels += to.stride, from.pixels += from.stride) {
        int left = max_int(row->left, source.left), right = min_int(row->right, source.right);
        if (mode != BLEND_TINTED && row->solid_right - row->solid_left >= LONG_RUN) {
            int start = left + ((max_int(row->solid_left - left, 0) + 7) & ~7);
            int stop = right - ((max_int(right - row->solid_right, 0) + 7) & ~7);
            if (start < stop) {
                if (left < start)
                    blend_row(mode, to.pixels + (left - source.left), from.pixels + left, 1, start - left, tint);
                blend_row(BLEND_COPY, to.pixels + (start - source.left), from.pixels + start, 1, stop - start, tint);
                left = stop;
            }
        }
        if (left < right) blend_row(mode, to.pixels + (left - source.left), from.pixels + left, 1, right - left, tint);
    }
}

/* `to` starts at the top left of `part`, which lies in the draw's box. */
ALWAYS_INLINE void paint_draw(block to, rect part, const draw *d, const draw_list *list) {
    enum { WORTH_SHAPING = 48 };
    int width = part.right - part.left, height = part.bottom - part.top;
    if (d->kind == DRAW_BLIT) {
        rect source = rect_moved(part, -d->x, -d->y);
        if (width < (d->blend == BLEND_CUTOUT ? 3 : 1) * WORTH_SHAPING || !d->image->rows)
            blend_block(d->blend, to, block_at(d->image->image, source.left, source.top), width, height, d->color);
        else if (d->blend == BLEND_TINTED) blit_shaped(BLEND_TINTED, to, d->image, source, d->color);
        else blit_shaped(BLEND_OVER, to, d->image, source, NO_TINT);
    } else if (d->kind == DRAW_FILL) {
        fill_block(to, width, height, d->color, d->blend == BLEND_COPY);
    } else {
        paint_warped(to, part, d, &list->warps[d->x]);
    }
}

/* Paints the first `count` picked draws, from the last one that hides all of `area`. */
static void paint_plainly(const workspace *space, int count, const draw_list *list, block to, rect area) {
    int first = count - 1;
    while (first >= 0 && space->picked[first] >= (uint32_t)list->floors) first--;
    for (; first >= 0; first--) {
        const draw *d = &list->draws[space->picked[first]];
        if (rect_contains(draw_box(d), area) && draw_opaque(d)) break;
    }
    if (first < 0) fill_block(to, area.right - area.left, area.bottom - area.top, list->background, true);
    for (int i = max_int(first, 0); i < count; i++) {
        const draw *d = &list->draws[space->picked[i]];
        prefetch(&list->draws[space->picked[min_int(i + 8, count - 1)]]);
        rect part = rect_intersect(draw_box(d), area);
        if (!rect_empty(part)) paint_draw(block_moved(to, part.left - area.left, part.top - area.top), part, d, list);
    }
}
