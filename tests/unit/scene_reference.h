/* The compositor, written plainly: every draw over every pixel, one channel at a time. It shares only warp_make, whose
 * geometry scene_test.c checks against real numbers. */
#pragma once
#include "core/warp.h"

#include <math.h>
#include <stdlib.h>

static uint32_t channel(uint32_t pixel, int i) { return pixel >> 8 * i & 255; }
static uint32_t times(uint32_t a, uint32_t b) { return (2 * a * b + 255) / 510; }

static void plain_put(uint32_t *back, uint32_t pixel, uint32_t tint) {
    uint32_t result = 0, rest = 255 - times(pixel >> 24, tint >> 24);
    for (int i = 0; i < 4; i++)
        result |= (times(channel(pixel, i), channel(tint, i)) + times(channel(*back, i), rest)) << 8 * i;
    *back = result;
}

static uint32_t plain_mix(uint32_t a, uint32_t b, uint32_t share) {
    uint32_t result = 0;
    for (int i = 0; i < 4; i++) result |= (channel(a, i) * (256 - share) + channel(b, i) * share + 128) / 256 << 8 * i;
    return result;
}

static int64_t held(int64_t value, int size) { return value < 0 ? 0 : value < size ? value : size - 1; }

static uint32_t plain_pixel(bitmap image, int64_t x, int64_t y, bool bordered) {
    int64_t column = held(x, image.width), row = held(y, image.height);
    return bordered && (column != x || row != y) ? 0 : image.pixels[row * image.width + column];
}

/* Frees `image`. */
static bitmap plain_halve(bitmap image, int across, int down) {
    bitmap half;
    if (bitmap_create(&half, (image.width + across) >> across, (image.height + down) >> down, "", NULL)) abort();
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x++) {
            uint32_t columns[2], result = 0;
            for (int i = 0; i < 2; i++)
                columns[i] = plain_mix(plain_pixel(image, (x << across) + i * across, y << down, false),
                                       plain_pixel(image, (x << across) + i * across, (y << down) + down, false), 128);
            for (int i = 0; i < 4; i++) result |= (channel(columns[0], i) + channel(columns[1], i)) / 2 << 8 * i;
            *bitmap_at(half, x, y) = result;
        }
    }
    bitmap_free(&image);
    return half;
}

static uint32_t plain_sample(bitmap image, const warp_plan *plan, int x, int y) {
    int64_t u = warp_column_u(&plan->map, x) + warp_row_u(&plan->map, y);
    int64_t v = warp_column_v(&plan->map, x) + warp_row_v(&plan->map, y);
    int64_t column = u >> SAMPLE_BITS, row = v >> SAMPLE_BITS;
    if (!plan->smooth) return plain_pixel(image, column, row, plan->bordered);
    uint32_t rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = plain_mix(plain_pixel(image, column, row + i, plan->bordered),
                            plain_pixel(image, column + 1, row + i, plan->bordered), u >> (SAMPLE_BITS - 8) & 255);
    return plain_mix(rows[0], rows[1], v >> (SAMPLE_BITS - 8) & 255);
}

static void plain_draw(bitmap canvas, bitmap original, const placement *place) {
    warp_plan plan;
    if (!warp_make(&plan, original.width, original.height, place)) return;
    bitmap image;
    if (bitmap_create(&image, original.width, original.height, "", NULL)) abort();
    for (int i = 0; i < image.width * image.height; i++) image.pixels[i] = original.pixels[i];
    for (int i = 0; i < plan.halve_x || i < plan.halve_y; i++)
        image = plain_halve(image, i < plan.halve_x, i < plan.halve_y);
    rect box = rect_intersect(plan.box, (rect){0, 0, canvas.width, canvas.height});
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            plain_put(bitmap_at(canvas, x, y), plain_sample(image, &plan, x, y), place->tint);
    bitmap_free(&image);
}

static void plain_fill(bitmap canvas, double left, double top, double width, double height, uint32_t color) {
    if (!isfinite(left) || !isfinite(top) || !isfinite(width) || !isfinite(height)) return;
    for (int y = 0; y < canvas.height; y++)
        for (int x = 0; y + 0.5 > top && y + 0.5 <= top + height && x < canvas.width; x++)
            if (x + 0.5 > left && x + 0.5 <= left + width) plain_put(bitmap_at(canvas, x, y), color, 0xFFFFFFFF);
}
