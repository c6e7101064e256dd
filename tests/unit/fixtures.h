/* Builds small GIF and PNG files, the latter for the codec of fake_system.h. */
#pragma once
#include "formats/png.h"

typedef struct fixture {
    uint8_t data[1 << 14];
    size_t size;
    uint32_t sequence;
} fixture;

static inline span bytes_of(const fixture *file) { return (span){file->data, file->size}; }

static inline void add(fixture *file, const void *bytes, size_t size) {
    memcpy(file->data + file->size, bytes, size);
    file->size += size;
}

#define ADD_TEXT(file, literal) add(file, literal, sizeof(literal) - 1)
#define ADD_BYTES(file, ...) add(file, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static inline void add32(fixture *file, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) file->data[file->size++] = (uint8_t)(value >> shift);
}

static inline void add_chunk(fixture *file, const char *type, const uint32_t *words, size_t size) {
    crc_table table;
    crc_table_fill(&table);
    add32(file, (uint32_t)size);
    size_t start = file->size;
    add(file, type, 4);
    for (size_t i = 0; i * 4 < size; i++) add32(file, words[i]);
    file->size = start + 4 + size;
    add32(file, png_crc(&table, (span){file->data + start, 4 + size}));
}

/* With `frames` above 0, an APNG. */
static inline void begin_png(fixture *file, uint32_t width, uint32_t height, uint32_t frames) {
    file->size = file->sequence = 0;
    ADD_TEXT(file, "\x89PNG\r\n\x1A\n");
    add_chunk(file, "IHDR", (uint32_t[]){width, height, 0x08060000, 0}, PNG_HEADER_SIZE);
    if (frames) add_chunk(file, "acTL", (uint32_t[]){frames, 0}, 8);
}

static inline void end_png(fixture *file) { add_chunk(file, "IEND", NULL, 0); }

/* A run of one colour in the top row. `disposal` is 0 to keep it, 1 to clear it and 2 to restore what was there. */
typedef struct stroke {
    uint8_t left, width, color, disposal;
} stroke;

static const uint32_t stroke_colors[] = {0, 0xFFFF0000, 0xFF00FF00, 0xFF0000FF};

static inline void add_png_stroke(fixture *file, stroke run) {
    bool first = file->sequence == 0;
    uint32_t modes = (uint32_t)run.disposal << 24 | (run.color ? 0 : 1) << 16;
    add_chunk(file, "fcTL", (uint32_t[]){file->sequence++, run.width, 1, run.left, 0, 5 << 16 | 100, modes}, 26);
    if (first) add_chunk(file, "IDAT", &stroke_colors[run.color], 4);
    else add_chunk(file, "fdAT", (uint32_t[]){file->sequence++, stroke_colors[run.color]}, 8);
}

static inline void begin_gif(fixture *file, uint8_t width) {
    file->size = 0;
    ADD_TEXT(file, "GIF89a");
    ADD_BYTES(file, width, 0, 1, 0, 0x81, 0, 0, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255);
}

/* Seven-bit literals make each code one byte. */
static inline void add_gif_stroke(fixture *file, stroke run) {
    ADD_BYTES(file, 0x21, 0xF9, 4, (uint8_t)((run.disposal + 1) << 2 | !run.color), 5, 0, 0, 0);
    ADD_BYTES(file, 0x2C, run.left, 0, 0, 0, run.width, 0, 1, 0, 0, 7, (uint8_t)(run.width + 2), 128);
    for (int x = 0; x < run.width; x++) ADD_BYTES(file, run.color);
    ADD_BYTES(file, 129, 0);
}
