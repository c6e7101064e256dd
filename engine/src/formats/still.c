#include "formats/still.h"

#include "formats/exif.h"
#include "formats/png.h"

static flip_result check_png(span png, const char *name, span *exif, flip_error *err) {
    int width, height;
    flip_result result = png_read_size(png, name, &width, &height, err);
    if (result) return result;
    crc_table crc;
    crc_table_fill(&crc);
    chunk piece;
    for (size_t at = PNG_SIGNATURE_SIZE; png_next(png, &at, &piece);) {
        if (chunk_is(piece, "IEND")) return FLIP_OK;
        if (chunk_is(piece, "eXIf")) *exif = piece.body;
        bool shapes_pixels = piece.type[0] < 'a' || chunk_is(piece, "tRNS");
        if (shapes_pixels && !chunk_is_intact(&crc, piece)) return file_damaged(name, "a checksum is wrong", err);
    }
    return file_cut_short(name, err);
}

/* Moves past the next marker that is not part of a scan's data, and returns its code. 0 at the end of the file. */
static int next_marker(span jpeg, size_t *at) {
    while (*at + 1 < jpeg.size) {
        const uint8_t *mark = memchr(jpeg.data + *at, 0xFF, jpeg.size - *at - 1);
        if (!mark) break;
        int code = mark[1];
        *at = (size_t)(mark - jpeg.data) + (code == 0xFF ? 1 : 2);
        if (code != 0 && code != 0xFF && (code < 0xD0 || code > 0xD7)) return code;
    }
    return 0;
}

static flip_result check_jpeg(span jpeg, const char *name, span *exif, flip_error *err) {
    enum { FIRST_FRAME = 0xC0, HUFFMAN = 0xC4, ARITHMETIC = 0xCC, LAST_FRAME = 0xCF, START = 0xD8, END, APP1 = 0xE1 };
    size_t at = 2;
    for (int code; (code = next_marker(jpeg, &at)) != END; at += big16(jpeg.data + at)) {
        if (code && (code < FIRST_FRAME || code == START)) return file_damaged(name, "a marker is out of place", err);
        if (!code || !span_holds(jpeg, at, 2) || !span_holds(jpeg, at, big16(jpeg.data + at)))
            return file_cut_short(name, err);
        span segment = {jpeg.data + at, big16(jpeg.data + at)};
        if (code == APP1 && !exif->size && segment.size > 8 && SPAN_HAS(segment, 2, "Exif\0"))
            *exif = (span){segment.data + 8, segment.size - 8};
        if (code > LAST_FRAME || code == HUFFMAN || code == ARITHMETIC || segment.size < 7) continue;
        flip_result result = bitmap_check_size(big16(segment.data + 5), big16(segment.data + 3), name, err);
        if (result) return result;
    }
    return FLIP_OK;
}

static flip_result check_tiff(span tiff, const char *name, flip_error *err) {
    enum { WIDTH = 256, HEIGHT = 257, STRIPS = 273, STRIP_SIZES = 279, TILES = 324, TILE_SIZES = 325 };
    tiff_field width = tiff_find(tiff, WIDTH), height = tiff_find(tiff, HEIGHT);
    if (!width.count || !height.count) return file_cut_short(name, err);
    flip_result result = bitmap_check_size(tiff_value(width, 0), tiff_value(height, 0), name, err);
    if (result) return result;
    bool tiled = tiff_find(tiff, TILES).count > 0;
    tiff_field starts = tiff_find(tiff, tiled ? TILES : STRIPS),
               sizes = tiff_find(tiff, tiled ? TILE_SIZES : STRIP_SIZES);
    for (uint32_t i = 0; i < starts.count; i++)
        if (!span_holds(tiff, tiff_value(starts, i), tiff_value(sizes, i))) return file_cut_short(name, err);
    return starts.count ? FLIP_OK : file_cut_short(name, err);
}

static flip_result check_ico(span ico, const char *name, flip_error *err) {
    enum { HEADER_SIZE = 6, ENTRY_SIZE = 16, MAX_IMAGES = 256 };
    size_t count = ico.size >= HEADER_SIZE ? little16(ico.data + 4) : 1;
    if (count > MAX_IMAGES) return fail(err, FLIP_E_LIMIT, "%s: past the limit of 256 images in an icon", name);
    if (!span_holds(ico, HEADER_SIZE, count * ENTRY_SIZE)) return file_cut_short(name, err);
    flip_result result = FLIP_OK;
    for (size_t i = 0; i < count && !result; i++) {
        const uint8_t *entry = ico.data + HEADER_SIZE + i * ENTRY_SIZE;
        uint32_t size = little32(entry + 8), at = little32(entry + 12);
        if (size < 12 || !span_holds(ico, at, size)) return file_cut_short(name, err);
        span image = {ico.data + at, size}, unused;
        if (format_of(image) == FORMAT_PNG) result = check_png(image, name, &unused, err);
        else result = bitmap_check_size(little32(image.data + 4), little32(image.data + 8) / 2, name, err);
    }
    return result;
}

flip_result still_check(const file *source, span *exif, flip_error *err) {
    span bytes = file_bytes(source);
    *exif = source->format == FORMAT_TIFF ? bytes : (span){0};
    switch (source->format) {
    case FORMAT_PNG: return check_png(bytes, source->name, exif, err);
    case FORMAT_JPEG: return check_jpeg(bytes, source->name, exif, err);
    case FORMAT_TIFF: return check_tiff(bytes, source->name, err);
    case FORMAT_ICO: return check_ico(bytes, source->name, err);
    default: return fail(err, FLIP_E_FORMAT, "%s: this is JSON, where an image is needed", source->name);
    }
}
