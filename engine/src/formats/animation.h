/* What GIF and APNG share: frames that are painted over one another on a canvas, and disposed of in three ways. */
#pragma once
#include "core/rect.h"
#include "formats/file.h"
#include "formats/reel.h"

typedef enum disposal { DISPOSE_KEEP, DISPOSE_CLEAR, DISPOSE_RESTORE } disposal;

/* One frame as it is stored. */
typedef struct cel {
    rect area;       /* may reach past the canvas */
    uint32_t at;     /* where it starts in the file */
    int transparent; /* a GIF's see-through index, or -1 */
    bool replaces;   /* nothing under `area` shows through */
    disposal disposal;
    double delay; /* as stored */
    int key;      /* set here: the last frame up to this one that needs none before it */
} cel;

typedef struct storyboard storyboard;

/* A format's account of its file. */
struct storyboard {
    const reel_system *system;
    file file;
    int width, height, plays;
    uint32_t backdrop; /* where no frame has been; not 0 only if every frame is kept */
    cel *cels;
    int count, capacity;
    const char *flaw;     /* NULL, or what ended the reading early, such as "cut short" */
    size_t scratch_bytes; /* working memory that `paint` needs */
    flip_result (*paint)(const storyboard *board, const cel *frame, uint8_t *scratch, bitmap canvas, flip_error *err);
};

flip_result storyboard_add(storyboard *board, cel frame, flip_error *err);

/* Whether animation_open is the way to read this file. It may still have just one frame. */
bool is_animation(const file *source);
/* May take the file's bytes. Close *out even on failure. */
flip_result animation_open(const reel_system *system, file *source, reel **out, flip_error *err);

/* Each fills in a board that has its `system` and `file`. */
flip_result gif_read(storyboard *board, flip_error *err);
flip_result apng_read(storyboard *board, flip_error *err);
