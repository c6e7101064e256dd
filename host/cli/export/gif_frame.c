#include "gif_frame.h"

#include "lzw.h"
#include "quantize.h"

#include <stdlib.h>

enum { MOST_BINS = 4096, DITHER_SLACK = 4 };

/* How a bin's pixels are drawn: in the nearest colour, mixed with another that lies beyond them. */
typedef struct blend {
    uint8_t nearest, beyond;
    int span; /* the color_error between the two */
} blend;

struct gif_framer {
    image wanted, shown; /* what the frames so far were meant to leave, and what they do leave */
    flip_rect cleared;   /* by the last frame */
    bool started;
    bool approximate; /* the two images may differ */
    palette global, local;
    /* For each pixel of the frame: */
    uint32_t *news; /* its colour if that changed, else 0 */
    uint16_t *bin_of;
    uint8_t *indices, *others; /* the index to write, and one that would do as well */
    uint8_t *data;
    histogram histogram;
    swatch swatches[HISTOGRAM_BINS];
    blend blends[HISTOGRAM_BINS];
    lzw lzw;
};

gif_framer *gif_framer_create(int32_t width, int32_t height) {
    gif_framer *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    size_t count = (size_t)width * height;
    self->news = malloc(count * sizeof *self->news);
    self->bin_of = malloc(count * sizeof *self->bin_of);
    self->indices = malloc(count);
    self->others = malloc(count);
    self->data = malloc(lzw_bound(count));
    if (image_create(&self->wanted, width, height) && image_create(&self->shown, width, height) && self->news &&
        self->bin_of && self->indices && self->others && self->data)
        return self;
    gif_framer_destroy(self);
    return NULL;
}

void gif_framer_destroy(gif_framer *self) {
    if (!self) return;
    free(self->wanted.pixels);
    free(self->shown.pixels);
    free(self->news);
    free(self->bin_of);
    free(self->indices);
    free(self->others);
    free(self->data);
    free(self);
}

const palette *gif_framer_palette(const gif_framer *self) { return &self->global; }

static const palette *palette_of(const gif_framer *self, const gif_frame *frame) {
    return frame->local ? frame->local : &self->global;
}

/* With no picture `before`, every pixel is news. Returns whether any is not. */
static bool gather_news(gif_framer *self, const image *before, const image *picture, flip_rect area) {
    uint32_t *news = self->news;
    bool gaps = false;
    for (int32_t y = area.y; y < area.y + area.height; y++, news += area.width) {
        const uint32_t *row = image_at(picture, area.x, y), *old = before ? image_at(before, area.x, y) : NULL;
        for (int32_t x = 0; x < area.width; x++) {
            news[x] = old && old[x] == row[x] ? 0 : row[x];
            gaps |= !news[x];
        }
    }
    return gaps;
}

static bool count_news(gif_framer *self, flip_rect area, int shift, int limit) {
    return histogram_count(&self->histogram, self->news, area_size(area), shift, limit, self->bin_of);
}

/* Counts the changed colours one by one, if a palette can hold them. */
static bool count_exactly(gif_framer *self, const image *picture, const gif_frame *frame) {
    bool gaps = gather_news(self, &self->wanted, picture, frame->area);
    if (!count_news(self, frame->area, 0, PALETTE_SIZE)) return false;
    if (self->histogram.count < PALETTE_SIZE) return true;
    /* No index is left for transparency, without which some decoders clear to a colour. */
    if (frame->clears) return false;
    if (!gaps) return true;
    if (!gather_news(self, NULL, picture, frame->area) && count_news(self, frame->area, 0, PALETTE_SIZE)) return true;
    gather_news(self, &self->wanted, picture, frame->area);
    return false;
}

/* Prefers the file's palette, which costs the frame nothing. */
static void choose_exact_palette(gif_framer *self, gif_frame *frame) {
    self->local = (palette){0};
    for (int i = 0; i < self->histogram.count; i++) palette_add(&self->local, self->histogram.bins[i].corner);
    frame->local = palette_merge(&self->global, &self->local, PALETTE_SIZE) ? NULL : &self->local;
    const palette *colors = palette_of(self, frame);
    for (int i = 0; i < self->histogram.count; i++) {
        uint8_t index = (uint8_t)palette_find(colors, self->histogram.bins[i].corner);
        self->blends[i] = (blend){index, index, 0};
    }
    frame->transparent = colors->count < PALETTE_SIZE ? colors->count : PALETTE_SIZE - 1;
    if (colors->count < PALETTE_SIZE) return;
    while (frame->transparent != NO_COLOR && palette_find(&self->local, colors->colors[frame->transparent]) != NO_COLOR)
        frame->transparent--;
}

static blend blend_for(const palette_search *search, const palette *colors, uint32_t color) {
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

static void choose_near_palette(gif_framer *self, gif_frame *frame) {
    int shift = 0;
    while (!count_news(self, frame->area, shift, shift < HISTOGRAM_WIDEST ? MOST_BINS : HISTOGRAM_BINS)) shift++;
    int count = self->histogram.count;
    double pixels = 0;
    for (int i = 0; i < count; i++) {
        self->swatches[i] = (swatch){bin_color(&self->histogram.bins[i]), self->histogram.bins[i].count};
        pixels += self->swatches[i].count;
    }
    int limit = PALETTE_SIZE - 1 - (self->global.count <= 16 ? self->global.count : 0);
    double error = quantize(self->swatches, count, limit, &self->local);
    if (self->global.count == PALETTE_SIZE ||
        !quantize_accepts(self->swatches, count, &self->global, (error + 1) * (1.25 + 6000 / pixels))) {
        quantize_refine(self->swatches, count, &self->local);
        frame->local = palette_merge(&self->global, &self->local, PALETTE_SIZE - 1) ? NULL : &self->local;
    }
    const palette *colors = palette_of(self, frame);
    palette_search search;
    palette_search_prepare(&search, colors);
    for (int i = 0; i < count; i++) self->blends[i] = blend_for(&search, colors, bin_color(&self->histogram.bins[i]));
    frame->transparent = colors->count;
    self->approximate = true;
}

static void choose_indices(gif_framer *self, const gif_frame *frame) {
    static const uint8_t bayer[4][4] = {{1, 17, 5, 21}, {25, 9, 29, 13}, {7, 23, 3, 19}, {31, 15, 27, 11}};
    const palette *colors = palette_of(self, frame);
    const uint8_t transparent = (uint8_t)frame->transparent;
    const flip_rect area = frame->area;
    for (int32_t y = 0; y < area.height; y++) {
        const size_t start = (size_t)y * area.width;
        const uint32_t *shown = image_at(&self->shown, area.x, area.y + y), *news = self->news + start;
        const uint16_t *bin_of = self->bin_of + start;
        uint8_t *indices = self->indices + start, *others = self->others + start;
        for (int32_t x = 0; x < area.width; x++) {
            if (!news[x]) {
                int same = palette_find(colors, shown[x]);
                indices[x] = transparent;
                others[x] = same == NO_COLOR ? transparent : (uint8_t)same;
                continue;
            }
            blend mix = self->blends[bin_of[x]];
            indices[x] = others[x] = mix.nearest;
            if (!mix.span) continue;
            int lean = 32 * color_product(colors->colors[mix.nearest], news[x], colors->colors[mix.beyond]) -
                       bayer[(area.y + y) % 4][(area.x + x) % 4] * mix.span;
            uint8_t index = lean > 0 ? mix.beyond : mix.nearest;
            uint8_t other = abs(lean) < DITHER_SLACK * mix.span ? index ^ mix.nearest ^ mix.beyond : index;
            bool stays = shown[x] && color_error(shown[x], news[x]) <= color_error(colors->colors[index], news[x]);
            indices[x] = stays ? transparent : index;
            others[x] = stays ? index : other;
        }
    }
}

/* Does what a decoder will. */
static void play(gif_framer *self, const image *picture, const gif_frame *frame) {
    const flip_rect area = frame->area;
    self->cleared = frame->clears ? area : (flip_rect){0};
    if (frame->clears) {
        image_clear(&self->wanted, area);
        image_clear(&self->shown, area);
        return;
    }
    image_copy(&self->wanted, picture, area);
    const uint32_t *colors = palette_of(self, frame)->colors;
    const uint8_t *indices = self->indices;
    const int transparent = frame->transparent;
    for (int32_t y = area.y; y < area.y + area.height; y++, indices += area.width) {
        uint32_t *shown = image_at(&self->shown, area.x, y);
        for (int32_t x = 0; x < area.width; x++) {
            uint32_t old = shown[x], color = colors[indices[x]];
            shown[x] = indices[x] == transparent ? old : color;
        }
    }
}

gif_frame gif_framer_next(gif_framer *self, const image *picture, flip_rect changed, flip_rect vanishing) {
    const flip_rect whole = image_bounds(picture);
    bool first = !self->started;
    self->started = true;
    if (self->approximate &&
        histogram_count(&self->histogram, picture->pixels, area_size(whole), 0, PALETTE_SIZE, NULL)) {
        /* This picture can be exact, so what earlier frames only came near is drawn again. */
        image_copy(&self->wanted, &self->shown, whole);
        self->approximate = false;
        changed = whole;
    }
    flip_rect area = first ? whole : image_difference(&self->wanted, picture, area_union(changed, self->cleared));
    gif_frame frame = {.area = area_union(area, vanishing), .clears = area_size(vanishing) > 0, .bits = 2};
    if (!area_size(frame.area)) frame.area = (flip_rect){0, 0, 1, 1};

    if (count_exactly(self, picture, &frame)) choose_exact_palette(self, &frame);
    else choose_near_palette(self, &frame);
    choose_indices(self, &frame);
    while (frame.bits < 8 && palette_of(self, &frame)->count >= 1 << frame.bits) frame.bits++;
    frame.data = self->data;
    frame.size = lzw_compress(&self->lzw, self->indices, self->others, area_size(frame.area), frame.bits, self->data);
    play(self, picture, &frame);
    return frame;
}
