/* Each frame of an APNG is rebuilt as a plain PNG, for the platform to decode. */
#include "formats/animation.h"
#include "formats/png.h"
#include "support/report.h"

#include <stdlib.h>

enum { CONTROL_SIZE = 26, SEQUENCE_SIZE = 4 };

static bool is_pixels(chunk piece) { return chunk_is(piece, "IDAT") || chunk_is(piece, "fdAT"); }
static bool ends_frame(chunk piece) { return chunk_is(piece, "fcTL") || chunk_is(piece, "IEND"); }

/* ---- Painting ---- */

typedef struct writer {
    uint8_t *at;
    crc_table crc;
    bool intact; /* every chunk that it drew on */
} writer;

static void put(writer *out, const void *bytes, size_t size) {
    memcpy(out->at, bytes, size);
    out->at += size;
}

static void put32(writer *out, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) *out->at++ = (uint8_t)(value >> shift);
}

/* A chunk of type `type` that holds `prefix`, then the body of `source` without its first `skip` bytes. */
static void put_chunk(writer *out, const void *type, span prefix, chunk source, size_t skip) {
    out->intact = out->intact && chunk_is_intact(&out->crc, source);
    size_t size = prefix.size + source.body.size - skip;
    put32(out, (uint32_t)size);
    const uint8_t *start = out->at;
    put(out, type, 4);
    if (prefix.size) put(out, prefix.data, prefix.size);
    put(out, source.body.data + skip, source.body.size - skip);
    put32(out, png_crc(&out->crc, (span){start, 4 + size}));
}

static void write_frame(writer *out, span png, const cel *frame) {
    const span nothing = {0};
    chunk control = {0}, piece = {0};
    size_t rest = frame->at, at = PNG_SIGNATURE_SIZE;
    if (!png_next(png, &rest, &control) || !png_next(png, &at, &piece)) return;
    out->intact = chunk_is_intact(&out->crc, control);
    put(out, png.data, PNG_SIGNATURE_SIZE);
    put_chunk(out, "IHDR", (span){control.body.data + SEQUENCE_SIZE, 8}, piece, 8);
    while (png_next(png, &at, &piece) && !is_pixels(piece))
        if (chunk_is(piece, "PLTE") || chunk_is(piece, "tRNS")) put_chunk(out, piece.type, nothing, piece, 0);
    while (png_next(png, &rest, &piece) && !ends_frame(piece))
        if (is_pixels(piece)) put_chunk(out, "IDAT", nothing, piece, chunk_is(piece, "fdAT") ? SEQUENCE_SIZE : 0);
    put(out, "\0\0\0\0IEND\xAE\x42\x60\x82", PNG_CHUNK_OVERHEAD);
}

static flip_result decode_frame(const storyboard *board, const cel *frame, uint8_t *scratch, bitmap *out,
                                flip_error *err) {
    writer png = {.at = scratch};
    crc_table_fill(&png.crc);
    write_frame(&png, file_bytes(&board->file), frame);
    const reel_system *system = board->system;
    flip_result result = FLIP_E_FORMAT;
    if (png.intact)
        result = system->decode_still(system->codecs, scratch, (size_t)(png.at - scratch), board->file.name, out, err);
    if (result == FLIP_E_FORMAT)
        explain(err, "%s: the pixels of frame %d are damaged", board->file.name, (int)(frame - board->cels) + 1);
    return result;
}

static uint32_t over(uint32_t color, uint32_t under) {
    uint32_t through = 255 - (color >> 24), sum = color;
    if (through == 0) return color;
    if (through == 255) return under;
    for (int shift = 0; shift < 32; shift += 8) sum += multiply_bytes(under >> shift & 255, through) << shift;
    return sum;
}

static flip_result apng_paint(const storyboard *board, const cel *frame, uint8_t *scratch, bitmap canvas,
                              flip_error *err) {
    bitmap piece = {0};
    flip_result result = decode_frame(board, frame, scratch, &piece, err);
    for (int y = 0; y < piece.height; y++) {
        const uint32_t *from = piece.pixels + (size_t)y * piece.width;
        uint32_t *to = canvas.pixels + (size_t)(frame->area.top + y) * canvas.width + frame->area.left;
        if (frame->replaces) memcpy(to, from, (size_t)piece.width * 4);
        else
            for (int x = 0; x < piece.width; x++) to[x] = over(from[x], to[x]);
    }
    bitmap_free(&piece);
    return result;
}

/* ---- Reading ---- */

typedef struct reader {
    storyboard *board;
    uint32_t promised, sequence;
    size_t preamble; /* the bytes before the first pixels; 0 until they are met */
    bool filled;     /* the last frame has pixels */
} reader;

/* False if the fields are impossible. */
static bool read_control(const storyboard *board, const uint8_t *fields, cel *out) {
    uint64_t width = big32(fields + 4), height = big32(fields + 8), left = big32(fields + 12), top = big32(fields + 16);
    if (!width || !height || left + width > (uint64_t)board->width || top + height > (uint64_t)board->height ||
        fields[24] > 2 || fields[25] > 1)
        return false;
    static const disposal disposals[] = {DISPOSE_KEEP, DISPOSE_CLEAR, DISPOSE_RESTORE};
    out->area = (rect){(int)left, (int)top, (int)(left + width), (int)(top + height)};
    out->delay = big16(fields + 20) * 1000.0 / (big16(fields + 22) ? big16(fields + 22) : 100);
    out->disposal = disposals[fields[24]];
    out->replaces = fields[25] == 0;
    return true;
}

static bool is_next_in_sequence(reader *in, chunk piece) {
    return piece.body.size >= SEQUENCE_SIZE && big32(piece.body.data) == in->sequence++;
}

/* Takes in the chunk that lies from `at` to `end`. FLIP_E_FORMAT, with no message, if it cannot be right. */
static flip_result read_chunk(reader *in, chunk piece, size_t at, size_t end, flip_error *err) {
    storyboard *board = in->board;
    if (chunk_is(piece, "acTL") && !in->promised) {
        in->promised = big32(piece.body.data);
        board->plays = big32(piece.body.data + 4) > INT32_MAX ? 0 : (int)big32(piece.body.data + 4);
        return reel_check_count(in->promised, board->file.name, err);
    }
    if (chunk_is(piece, "fcTL")) {
        cel frame = {.at = (uint32_t)at};
        if (piece.body.size != CONTROL_SIZE || !is_next_in_sequence(in, piece) || (board->count && !in->filled) ||
            !read_control(board, piece.body.data, &frame))
            return FLIP_E_FORMAT;
        in->filled = false;
        return storyboard_add(board, frame, err);
    }
    if (!is_pixels(piece)) return FLIP_OK;
    if (!in->preamble) in->preamble = at;
    if (chunk_is(piece, "fdAT") && (!board->count || !is_next_in_sequence(in, piece))) return FLIP_E_FORMAT;
    if (!board->count) return FLIP_OK; /* the picture for viewers that know no APNG */
    in->filled = true;
    size_t scratch = in->preamble + (end - board->cels[board->count - 1].at) + PNG_CHUNK_OVERHEAD;
    if (scratch > board->scratch_bytes) board->scratch_bytes = scratch;
    return FLIP_OK;
}

/* Drops the last frame unless it is whole. Reading stopped at `at`. */
static flip_result drop_partial_frame(const reader *in, size_t at, flip_error *err) {
    storyboard *board = in->board;
    span png = file_bytes(&board->file);
    flip_result result = FLIP_E_FORMAT;
    board->file.size = at;
    if (in->filled && !SPAN_HAS(png, at + 4, "fdAT") && !SPAN_HAS(png, at + 4, "IDAT")) {
        /* Only decoding tells whether more of its pixels were to follow. */
        bitmap piece = {0};
        uint8_t *scratch = malloc(board->scratch_bytes);
        result = scratch ? decode_frame(board, &board->cels[board->count - 1], scratch, &piece, err) : fail_memory(err);
        bitmap_free(&piece);
        free(scratch);
    }
    if (result != FLIP_E_FORMAT) return result;
    if (board->count) board->count--;
    return FLIP_OK;
}

flip_result apng_read(storyboard *board, flip_error *err) {
    span png = file_bytes(&board->file);
    flip_result result = png_read_size(png, board->file.name, &board->width, &board->height, err);
    if (result) return result;
    board->paint = apng_paint;
    reader in = {.board = board};
    size_t at = PNG_SIGNATURE_SIZE;
    chunk piece;
    for (size_t end = at; png_next(png, &end, &piece); at = end) {
        if (!chunk_is(piece, "IEND")) result = read_chunk(&in, piece, at, end, err);
        else if (in.filled && (uint32_t)board->count >= in.promised) return FLIP_OK;
        else result = FLIP_E_FORMAT;
        if (result) break;
    }
    if (result && result != FLIP_E_FORMAT) return result;
    board->flaw = result ? "damaged" : "cut short";
    return drop_partial_frame(&in, at, err);
}
