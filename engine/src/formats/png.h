/* PNG's chunks. The pixels inside them are the platform's to decode. */
#pragma once
#include "flipbook.h"
#include "formats/bytes.h"

enum { PNG_SIGNATURE_SIZE = 8, PNG_CHUNK_OVERHEAD = 12, PNG_HEADER_SIZE = 13 };

typedef struct chunk {
    const uint8_t *type; /* its four letters, which the body and the checksum follow */
    span body;
} chunk;

/* Reads the chunk at *at and moves past it. False if the file ends first. */
bool png_next(span png, size_t *at, chunk *out);
static inline bool chunk_is(chunk piece, const char *type) { return memcmp(piece.type, type, 4) == 0; }

typedef struct crc_table {
    uint32_t slices[8][256];
} crc_table;

void crc_table_fill(crc_table *table);
uint32_t png_crc(const crc_table *table, span bytes);
bool chunk_is_intact(const crc_table *table, chunk piece);

/* Reads the size from the header, and checks it against the limits. */
flip_result png_read_size(span png, const char *name, int *width, int *height, flip_error *err);
bool png_is_animated(span png);
