/* The files that go into a pack, and the names by which a script reaches each of them. */
#pragma once
#include "script/finder.h"

typedef struct item {
    char *name, *path;
    wchar_t *wide_path;
} item;

/* Starts zeroed. Aim `files` as the source's session does, before all but cargo_add. */
typedef struct cargo {
    finder files;
    SRWLOCK lock;
    item *items;
    size_t count, capacity;
    bool incomplete; /* for lack of memory */
} cargo;

/* Fits a finder's listener, so any thread may call it. Repeats are harmless. */
void cargo_add(void *self, const char *name, const char *path);
/* Adds the file that a script would get for `name`, without looking into it. */
flip_result cargo_take(cargo *self, const char *name, flip_error *err);
/* Adds every file that the frames of `source` need, or none if it does not load. */
flip_result cargo_take_frames(cargo *self, const char *source, flip_error *err);
/* Adds each file's other names, and leaves the items in order of their paths, with no repeats. */
flip_result cargo_finish(cargo *self, flip_error *err);
void cargo_free(cargo *self);

/* The script's folder. */
const char *cargo_home(const cargo *self);
/* The name that leads from the script's folder to a full path, which stays as it is if it is on another drive. Free
 * it. NULL for lack of memory. */
char *cargo_name_of(const cargo *self, const char *path);

/* For a file that was only a candidate: it may be absent, out of bounds or no picture, but not unreadable. */
static inline flip_result unless_unfit(flip_result result) {
    return result == FLIP_E_IO || result == FLIP_E_MEMORY || result == FLIP_E_SYSTEM ? result : FLIP_OK;
}
