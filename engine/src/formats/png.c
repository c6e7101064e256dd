#include "formats/png.h"

#include "core/bitmap.h"
#include "formats/file.h"

bool png_next(span png, size_t *at, chunk *out) {
    if (!span_holds(png, *at, PNG_CHUNK_OVERHEAD)) return false;
    const uint8_t *start = png.data + *at;
    if (!span_holds(png, *at + PNG_CHUNK_OVERHEAD, big32(start))) return false;
    *out = (chunk){start + 4, {start + 8, big32(start)}};
    *at += PNG_CHUNK_OVERHEAD + out->body.size;
    return true;
}

void crc_table_fill(crc_table *table) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
        table->slices[0][byte] = crc;
    }
    for (int slice = 1; slice < 8; slice++)
        for (int byte = 0; byte < 256; byte++) {
            uint32_t crc = table->slices[slice - 1][byte];
            table->slices[slice][byte] = crc >> 8 ^ table->slices[0][crc & 255];
        }
}

uint32_t png_crc(const crc_table *table, span bytes) {
    const uint32_t(*slice)[256] = table->slices;
    const uint8_t *at = bytes.data, *end = at + bytes.size;
    uint32_t crc = 0xFFFFFFFF;
    for (; end - at >= 8; at += 8) {
        crc ^= little32(at);
        crc = slice[7][crc & 255] ^ slice[6][crc >> 8 & 255] ^ slice[5][crc >> 16 & 255] ^ slice[4][crc >> 24] ^
              slice[3][at[4]] ^ slice[2][at[5]] ^ slice[1][at[6]] ^ slice[0][at[7]];
    }
    for (; at < end; at++) crc = crc >> 8 ^ slice[0][(crc ^ *at) & 255];
    return ~crc;
}

bool chunk_is_intact(const crc_table *table, chunk piece) {
    return png_crc(table, (span){piece.type, 4 + piece.body.size}) == big32(piece.body.data + piece.body.size);
}

flip_result png_read_size(span png, const char *name, int *width, int *height, flip_error *err) {
    size_t at = PNG_SIGNATURE_SIZE;
    chunk header;
    if (!png_next(png, &at, &header)) return file_cut_short(name, err);
    if (!chunk_is(header, "IHDR") || header.body.size != PNG_HEADER_SIZE)
        return file_damaged(name, "it does not start with a PNG header", err);
    uint32_t across = big32(header.body.data), down = big32(header.body.data + 4);
    flip_result result = bitmap_check_size(across, down, name, err);
    if (!result) *width = (int)across, *height = (int)down;
    return result;
}

bool png_is_animated(span png) {
    chunk piece;
    for (size_t at = PNG_SIGNATURE_SIZE; png_next(png, &at, &piece) && !chunk_is(piece, "IDAT");)
        if (chunk_is(piece, "acTL")) return piece.body.size == 8 && big32(piece.body.data) > 0;
    return false;
}
