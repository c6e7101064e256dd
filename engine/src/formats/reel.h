/* A reel is an opened source of frames: a still, an animation, a sheet or a run of files. It knows how they are
 * meant to play, and decodes any one of them on demand. */
#pragma once
#include "core/bitmap.h"

enum { REEL_MAX_FRAMES = 1000000 };

/* What reels need of the platform. It outlives them, and any thread may call it. */
typedef struct reel_system {
    flip_files files;
    /* Decodes a BMP, PNG, JPEG, TIFF or ICO file as stored, with no EXIF turn. Messages start with `name`. */
    flip_result (*decode_still)(void *codecs, const uint8_t *bytes, size_t size, const char *name, bitmap *out,
                                flip_error *err);
    void *codecs;
    /* NULL, or gives a name that will still find the file once the current folder has changed. */
    char *(*lasting_name)(const char *name);
} reel_system;

/* Exactly one of `source`, `names`, `bytes` and `rgba` is set. Nothing is retained. */
typedef struct reel_request {
    const char *source; /* an image, a sheet, a folder or a pattern */
    const char *const *names;
    int name_count;
    const void *bytes; /* an image file */
    size_t size;
    const void *rgba; /* straight alpha */
    int width, height;
    int grid_width, grid_height; /* 0: no grid */
    uint32_t colorkey;           /* 0: none */
} reel_request;

typedef struct reel_tag {
    flip_tag info;
    int count;
    int *frames; /* its frames in order, which for a named animation need not be neighbours */
} reel_tag;

typedef struct reel {
    int width, height; /* of the first frame; of a sheet, large enough for every frame */
    int count;
    int plays;         /* 0: for ever */
    double *durations; /* as played; 100 where the file has none */
    int tag_count;
    reel_tag *tags;
    char *warning;            /* NULL, or why only a part of the file plays */
    const char *const *files; /* of a run: one for each frame */
    size_t bytes;             /* the memory that it holds; that of a sequential one may grow as it decodes */
    bool frugal;              /* set by its owner: it should grow no more */
    bool sequential;          /* a frame builds on those before it: decode one at a time, and best in order */

    /* For the formats. */
    uint32_t colorkey;
    flip_result (*decode)(struct reel *self, int frame, bitmap *out, flip_error *err);
    void (*close)(struct reel *self);
} reel;

/* Opens the reel and decodes its first frame into `first`, which proves the file. */
flip_result reel_open(const reel_system *system, const reel_request *request, reel **out, bitmap *first,
                      flip_error *err);
/* A new bitmap of the whole frame, trimmed margins restored. Unless the reel is sequential, several threads may
 * call this at once. */
flip_result reel_decode(reel *self, int frame, bitmap *out, flip_error *err);
/* The same, where `image` is zeroed or a bitmap to reuse or free: the system is slow to hand out fresh pages. */
flip_result reel_decode_over(reel *self, int frame, bitmap *image, flip_error *err);
/* Accepts NULL. */
void reel_close(reel *self);

/* For the formats: a zeroed struct of `size` bytes that starts with a reel of `count` frames, 100 ms each. Its
 * `close` frees only what the format adds. */
flip_result reel_create(size_t size, int64_t count, const char *name, reel **out, flip_error *err);
/* Refuses no frames, or too many, in a message that starts with `name`. */
flip_result reel_check_count(int64_t count, const char *name, flip_error *err);
/* Keeps a copy of the first warning that it is given. */
flip_result reel_warn(reel *self, const flip_error *warning, flip_error *err);
void reel_apply_colorkey(const reel *self, bitmap image);
