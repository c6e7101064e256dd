#include "formats/animation.h"
#include "formats/lzw.h"
#include "support/report.h"

/* Offsets in the two descriptors. */
enum { SCREEN_FLAGS = 10, SCREEN_SIZE = 13, IMAGE_FLAGS = 9, IMAGE_SIZE };
enum { HAS_PALETTE = 0x80, INTERLACED = 0x40 };
enum { EXTENSION = 0x21, IMAGE = 0x2C, TRAILER = 0x3B };
enum { PLAIN_TEXT = 0x01, CONTROL = 0xF9, APPLICATION = 0xFF };

static size_t palette_bytes(uint8_t flags) { return flags & HAS_PALETTE ? (size_t)6 << (flags & 7) : 0; }
static int width_of(rect area) { return area.right - area.left; }
static int height_of(rect area) { return area.bottom - area.top; }

/* ---- Painting ---- */

/* Black past the palette's end. */
static uint32_t color_of(const uint8_t *rgb, uint8_t flags, size_t index) {
    return 0xFF000000 | (3 * index < palette_bytes(flags) ? big16(rgb + 3 * index) << 8 | rgb[3 * index + 2] : 0);
}

static void read_palette(const uint8_t *gif, const cel *frame, uint32_t colors[256]) {
    const uint8_t *image = gif + frame->at;
    bool local = image[IMAGE_FLAGS] & HAS_PALETTE;
    const uint8_t *rgb = local ? image + IMAGE_SIZE : gif + SCREEN_SIZE;
    for (size_t i = 0; i < 256; i++) colors[i] = color_of(rgb, local ? image[IMAGE_FLAGS] : gif[SCREEN_FLAGS], i);
    if (frame->transparent >= 0) colors[frame->transparent] = 0;
}

static size_t join_blocks(const uint8_t *block, uint8_t *to) {
    size_t size = 0;
    for (; *block; block += 1 + *block) {
        memcpy(to + size, block + 1, *block);
        size += *block;
    }
    return size;
}

/* Where row `y` comes in an interlaced image: every eighth first, then those between in three more passes. */
static int interlaced_row(int y, int height) {
    if (y % 8 == 0) return y / 8;
    if (y % 4 == 0) return (height + 7) / 8 + y / 8;
    if (y % 2 == 0) return (height + 3) / 4 + y / 4;
    return (height + 1) / 2 + y / 2;
}

/* With no branch, since an optimised GIF's transparent pixels fall at random. */
static uint32_t over(uint32_t color, uint32_t under) { return color | (under & ((color >> 31) - 1)); }

static void paint_row(uint32_t *to, const uint8_t *indexes, int count, const uint32_t *colors) {
    int x = 0;
    for (; x + 8 <= count; x += 8) {
        uint64_t eight;
        memcpy(&eight, indexes + x, sizeof eight);
        uint32_t color = colors[indexes[x]];
        if (eight != indexes[x] * UINT64_C(0x0101010101010101))
            for (int i = 0; i < 8; i++) to[x + i] = over(colors[indexes[x + i]], to[x + i]);
        else if (color)
            for (int i = 0; i < 8; i++) to[x + i] = color;
    }
    for (; x < count; x++) to[x] = over(colors[indexes[x]], to[x]);
}

static size_t pixels_of(const cel *frame) { return (size_t)width_of(frame->area) * (size_t)height_of(frame->area); }

/* The scratch memory holds the indexes, then the codes, with margins before, between and after. */
static flip_result gif_paint(const storyboard *board, const cel *frame, uint8_t *scratch, bitmap canvas,
                             flip_error *err) {
    rect shown = rect_intersect(frame->area, (rect){0, 0, canvas.width, canvas.height});
    if (rect_empty(shown)) return FLIP_OK;
    const uint8_t *image = board->file.data + frame->at;
    const uint8_t *data = image + IMAGE_SIZE + palette_bytes(image[IMAGE_FLAGS]);
    uint8_t *indexes = scratch + LZW_MARGIN, *codes = indexes + pixels_of(frame) + LZW_MARGIN;
    if (!lzw_decode((span){codes, join_blocks(data + 1, codes)}, data[0], indexes, pixels_of(frame)))
        return fail(err, FLIP_E_FORMAT, "%s: the pixels of frame %d are damaged", board->file.name,
                    (int)(frame - board->cels) + 1);
    uint32_t colors[256];
    read_palette(board->file.data, frame, colors);
    for (int y = 0; y < height_of(shown); y++) {
        int row = image[IMAGE_FLAGS] & INTERLACED ? interlaced_row(y, height_of(frame->area)) : y;
        paint_row(canvas.pixels + (size_t)(shown.top + y) * canvas.width + shown.left,
                  indexes + (size_t)row * width_of(frame->area), width_of(shown), colors);
    }
    return FLIP_OK;
}

/* ---- Reading ---- */

static const cel plain_cel = {.transparent = -1, .replaces = true};

/* Past a run of sub-blocks, which is past the file's end if it is cut short. */
static size_t skip_blocks(span gif, size_t at) {
    while (at < gif.size && gif.data[at]) at += 1 + (size_t)gif.data[at];
    return at + 1;
}

static cel read_control(const uint8_t *fields) {
    int method = fields[0] >> 2 & 7;
    bool transparent = fields[0] & 1;
    cel frame = {.transparent = transparent ? fields[3] : -1, .replaces = !transparent};
    frame.delay = little16(fields + 1) * 10.0;
    if (method == 2) frame.disposal = DISPOSE_CLEAR;
    if (method == 3 || method == 4) frame.disposal = DISPOSE_RESTORE; /* browsers take some encoders' 4 for 3 */
    return frame;
}

/* The extension at `at` is known to be whole. */
static void read_extension(storyboard *board, size_t at, cel *next) {
    span gif = file_bytes(&board->file);
    const uint8_t *block = gif.data + at + 2;
    int label = gif.data[at + 1];
    if (label == CONTROL && *block >= 4) *next = read_control(block + 1);
    if (label == PLAIN_TEXT) *next = plain_cel; /* the control block was for this text, which nothing draws */
    if (label != APPLICATION || !(SPAN_HAS(gif, at + 2, "\vNETSCAPE2.0") || SPAN_HAS(gif, at + 2, "\vANIMEXTS1.0")))
        return;
    for (block += 1 + *block; *block; block += 1 + *block)
        if (*block >= 3 && block[1] == 1) board->plays = little16(block + 2) ? (int)little16(block + 2) + 1 : 0;
}

static flip_result read_image(storyboard *board, size_t at, size_t end, cel frame, flip_error *err) {
    const uint8_t *image = board->file.data + at;
    int left = (int)little16(image + 1), top = (int)little16(image + 3);
    frame.area = (rect){left, top, left + (int)little16(image + 5), top + (int)little16(image + 7)};
    frame.at = (uint32_t)at;
    if (!rect_empty(frame.area)) {
        flip_result result = bitmap_check_size(width_of(frame.area), height_of(frame.area), board->file.name, err);
        if (result) return result;
    }
    size_t scratch = pixels_of(&frame) + (end - at) + 3 * (size_t)LZW_MARGIN;
    if (scratch > board->scratch_bytes) board->scratch_bytes = scratch;
    return storyboard_add(board, frame, err);
}

static flip_result read_records(storyboard *board, size_t at, flip_error *err) {
    span gif = file_bytes(&board->file);
    cel next = plain_cel;
    bool controlled = false;
    while (at < gif.size) {
        int kind = gif.data[at];
        size_t end = at + 1; /* of a stray zero, which some encoders leave between records */
        if (kind == TRAILER) {
            /* Several images with no control block are tiles of one opaque picture: black until they are laid. */
            if (board->count > 1 && !controlled) board->backdrop = 0xFF000000;
            return FLIP_OK;
        }
        if (kind == EXTENSION) {
            end = skip_blocks(gif, at + 2);
            controlled = controlled || SPAN_HAS(gif, at + 1, "\xF9");
            if (end <= gif.size) read_extension(board, at, &next);
        } else if (kind == IMAGE) {
            if (!span_holds(gif, at, IMAGE_SIZE)) break;
            end = skip_blocks(gif, at + IMAGE_SIZE + palette_bytes(gif.data[at + IMAGE_FLAGS]) + 1);
            flip_result result = end <= gif.size ? read_image(board, at, end, next, err) : FLIP_OK;
            if (result) return result;
            next = plain_cel;
        } else if (kind != 0) {
            board->flaw = "damaged";
            return FLIP_OK;
        }
        at = end;
    }
    board->flaw = "cut short";
    return FLIP_OK;
}

flip_result gif_read(storyboard *board, flip_error *err) {
    span gif = file_bytes(&board->file);
    if (gif.size < SCREEN_SIZE) return file_cut_short(board->file.name, err);
    board->width = (int)little16(gif.data + 6);
    board->height = (int)little16(gif.data + 8);
    board->plays = 1;
    board->paint = gif_paint;
    bool sized = board->width && board->height;
    flip_result result = sized ? bitmap_check_size(board->width, board->height, board->file.name, err) : FLIP_OK;
    if (!result) result = read_records(board, SCREEN_SIZE + palette_bytes(gif.data[SCREEN_FLAGS]), err);
    if (result || sized || !board->count) return result;
    /* As in browsers, the first frame stands in for a screen of no size. */
    board->width = board->cels[0].area.right;
    board->height = board->cels[0].area.bottom;
    return bitmap_check_size(board->width, board->height, board->file.name, err);
}
