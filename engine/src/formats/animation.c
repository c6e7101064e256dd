#include "formats/animation.h"

#include "formats/png.h"
#include "support/report.h"

#include <stdlib.h>

enum { MAX_MARKS = 20, MAX_PARKED = 16, COPIES_MAX_BYTES = 40 << 20, SHORT_WAY = 8, NO_FRAME = -1 };

/* The canvas as it is just before `next` is painted. */
typedef struct stage {
    bitmap canvas;
    int next;
} stage;

typedef struct animation {
    reel reel;
    storyboard board;
    char *name;
    uint8_t *scratch;
    stage now;
    /* Copies of earlier stages, in order, made only when asked to go backwards. Each halves the way to the frame
     * that was wanted, so that playing n frames in reverse paints about n log n of them, not n squared. */
    stage marks[MAX_MARKS];
    int mark_count, mark_limit;
    /* Stages that were left for a distant frame, the latest first, so that several playheads can take turns. */
    stage parked[MAX_PARKED];
    int parked_limit;
} animation;

flip_result storyboard_add(storyboard *board, cel frame, flip_error *err) {
    flip_result result = reel_check_count(board->count + 1, board->file.name, err);
    if (result) return result;
    if (board->count == board->capacity) {
        int capacity = max_int(16, board->capacity * 2);
        cel *grown = realloc(board->cels, (size_t)capacity * sizeof *grown);
        if (!grown) return fail_memory(err);
        board->cels = grown;
        board->capacity = capacity;
    }
    board->cels[board->count++] = frame;
    return FLIP_OK;
}

static rect visible_area(const storyboard *board, const cel *frame) {
    return rect_intersect(frame->area, (rect){0, 0, board->width, board->height});
}

static bool covers(rect outer, rect inner) { return rect_empty(inner) || rect_contains(outer, inner); }

/* Sets each cel's key, and returns the furthest that a frame is from its own. */
static int find_keys(storyboard *board) {
    rect inked = {0};
    int key = 0, furthest = 0;
    for (int i = 0; i < board->count; i++) {
        cel *frame = &board->cels[i];
        rect area = visible_area(board, frame);
        if (rect_empty(inked) || (frame->replaces && frame->disposal != DISPOSE_RESTORE && covers(area, inked)))
            key = i;
        frame->key = key;
        furthest = max_int(furthest, i - key);
        if (frame->disposal == DISPOSE_KEEP) inked = rect_union(inked, area);
        else if (frame->disposal == DISPOSE_CLEAR && covers(area, inked)) inked = (rect){0};
    }
    return furthest;
}

static void fill(bitmap canvas, rect area, uint32_t color) {
    if (rect_empty(area)) return;
    uint32_t *first = canvas.pixels + (size_t)area.top * canvas.width + area.left;
    size_t width = (size_t)(area.right - area.left);
    for (size_t x = 0; x < width; x++) first[x] = color;
    for (int y = 1; y < area.bottom - area.top; y++) memcpy(first + (size_t)y * canvas.width, first, width * 4);
}

/* Leaves behind what the next frame leaves, which takes decoding only if it is kept. */
static flip_result advance(animation *self, flip_error *err) {
    const cel *frame = &self->board.cels[self->now.next++];
    bitmap canvas = self->now.canvas;
    if (frame->disposal == DISPOSE_CLEAR) fill(canvas, visible_area(&self->board, frame), 0);
    if (frame->disposal != DISPOSE_KEEP) return FLIP_OK;
    flip_result result = self->board.paint(&self->board, frame, self->scratch, canvas, err);
    if (result) self->now.next = NO_FRAME;
    return result;
}

static void copy_stage(stage *to, const stage *from) {
    memcpy(to->canvas.pixels, from->canvas.pixels, bitmap_bytes(from->canvas));
    to->next = from->next;
}

/* Copies only save time, so one that there is no memory for is left out. */
static bool save_stage(animation *self, stage *to) {
    if (!to->canvas.pixels) {
        if (self->reel.frugal || bitmap_create(&to->canvas, self->reel.width, self->reel.height, "", NULL))
            return false;
        self->reel.bytes += bitmap_bytes(to->canvas);
    }
    copy_stage(to, &self->now);
    return true;
}

static void add_mark(animation *self) {
    if (self->mark_count < self->mark_limit) self->mark_count += save_stage(self, &self->marks[self->mark_count]);
}

/* Puts `left` first, in exchange for the stage at `place`. */
static void park(animation *self, stage left, int place) {
    memmove(self->parked + 1, self->parked, place * sizeof left);
    self->parked[0] = left;
}

/* Takes up the parked stage that is nearest before `frame`, if that is past `start`, and parks a copy of one that is
 * about to go a long way. */
static void change_playhead(animation *self, int start, int frame) {
    int nearest = -1, last = self->parked_limit - 1;
    for (int i = 0; i <= last; i++)
        if (self->parked[i].next > start && self->parked[i].next <= frame) start = self->parked[nearest = i].next;
    if (nearest >= 0) {
        stage left = self->now;
        self->now = self->parked[nearest];
        park(self, left, nearest);
    }
    bool useful = self->now.next > 0 && self->now.next < self->board.count;
    if (useful && abs(frame - self->now.next) > SHORT_WAY && last >= 0 && save_stage(self, &self->parked[last]))
        park(self, self->parked[last], last);
}

/* Brings the stage to `frame` from the nearest start: where it is, a parked stage, a mark or a key. */
static flip_result seek(animation *self, int frame, flip_error *err) {
    int key = self->board.cels[frame].key;
    while (self->mark_count && self->marks[self->mark_count - 1].next > frame) self->mark_count--;
    const stage *mark = self->mark_count ? &self->marks[self->mark_count - 1] : NULL;
    bool backwards = self->now.next > frame;
    change_playhead(self, max_int(key, !backwards ? self->now.next : mark ? mark->next : 0), frame);
    if (self->now.next > frame || self->now.next < key) {
        if (mark && mark->next > key) {
            copy_stage(&self->now, mark);
        } else {
            fill(self->now.canvas, (rect){0, 0, self->reel.width, self->reel.height}, self->board.backdrop);
            self->now.next = key;
            self->mark_count = 0;
        }
    }
    flip_result result = FLIP_OK;
    while (!result && self->now.next < frame) {
        int halfway = (self->now.next + frame + 1) / 2;
        while (!result && self->now.next < halfway) result = advance(self, err);
        if (!result && backwards && halfway < frame) add_mark(self);
    }
    return result;
}

static flip_result animation_decode(reel *base, int frame, bitmap *out, flip_error *err) {
    animation *self = (animation *)base;
    const cel *wanted = &self->board.cels[frame];
    bool kept = wanted->disposal == DISPOSE_KEEP;
    flip_result result = seek(self, frame, err);
    if (!result && kept) result = advance(self, err);
    if (!result && !out->pixels) result = bitmap_create(out, base->width, base->height, self->name, err);
    if (result) return result;
    memcpy(out->pixels, self->now.canvas.pixels, bitmap_bytes(*out));
    if (kept) return FLIP_OK;
    /* A frame that does not stay is painted on the copy alone, so the canvas never needs restoring. */
    result = self->board.paint(&self->board, wanted, self->scratch, *out, err);
    return result ? result : advance(self, err);
}

static void storyboard_free(storyboard *board) {
    file_free(&board->file);
    free(board->cels);
}

static void animation_close(reel *base) {
    animation *self = (animation *)base;
    for (int i = 0; i < MAX_MARKS; i++) bitmap_free(&self->marks[i].canvas);
    for (int i = 0; i < MAX_PARKED; i++) bitmap_free(&self->parked[i].canvas);
    bitmap_free(&self->now.canvas);
    storyboard_free(&self->board);
    free(self->scratch);
    free(self->name);
}

/* As in browsers, where a delay of 10 ms or less means that the file's maker did not care. */
static void set_timing(reel *self, const storyboard *board) {
    if (board->count == 1) return;
    self->plays = board->plays;
    for (int i = 0; i < board->count; i++)
        if (board->cels[i].delay > 10) self->durations[i] = board->cels[i].delay;
}

static flip_result prepare(animation *self, flip_error *err) {
    storyboard *board = &self->board;
    reel *base = &self->reel;
    base->width = board->width;
    base->height = board->height;
    base->sequential = true;
    base->decode = animation_decode;
    base->close = animation_close;
    set_timing(base, board);

    self->name = text_copy(board->file.name);
    self->scratch = malloc(board->scratch_bytes);
    if (!self->name || !self->scratch) return fail_memory(err);
    board->file.name = self->name;
    self->now.next = NO_FRAME;
    flip_result result = bitmap_create(&self->now.canvas, base->width, base->height, self->name, err);
    if (result) return result;

    size_t canvas_bytes = bitmap_bytes(self->now.canvas);
    int furthest = find_keys(board), affordable = (int)(COPIES_MAX_BYTES / canvas_bytes);
    for (int way = furthest; way > 1 && self->mark_limit < affordable; way /= 2) self->mark_limit++;
    self->parked_limit = min_int(furthest / SHORT_WAY, min_int(affordable, MAX_PARKED));
    base->bytes += board->file.size + board->capacity * sizeof(cel) + board->scratch_bytes + canvas_bytes;
    if (!board->flaw) return FLIP_OK;
    flip_error warning;
    explain(&warning, "%s: the file is %s after frame %d", self->name, board->flaw, board->count);
    return reel_warn(base, &warning, err);
}

bool is_animation(const file *source) {
    return source->format == FORMAT_GIF || (source->format == FORMAT_PNG && png_is_animated(file_bytes(source)));
}

flip_result animation_open(const reel_system *system, file *source, reel **out, flip_error *err) {
    storyboard board = {.system = system, .file = *source};
    const char *name = source->name;
    *source = (file){.name = name};
    flip_result result = board.file.format == FORMAT_GIF ? gif_read(&board, err) : apng_read(&board, err);
    if (!result && !board.count && board.flaw)
        result = fail(err, FLIP_E_FORMAT, "%s: the file is %s before the end of its first frame", name, board.flaw);
    if (!result) result = reel_create(sizeof(animation), board.count, name, out, err);
    if (result) {
        storyboard_free(&board);
        return result;
    }
    animation *self = (animation *)*out;
    self->board = board;
    return prepare(self, err);
}
