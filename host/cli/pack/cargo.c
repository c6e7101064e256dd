#include "cli/pack/cargo.h"

#include "cli/pack/format.h"
#include "script/facts.h"
#include "support/path.h"
#include "support/report.h"
#include "support/wide.h"

#include <stdlib.h>
#include <string.h>

static char *with_forward_slashes(char *name) {
    for (char *at = name; at && *at; at++)
        if (*at == '\\') *at = '/';
    return name;
}

static void free_item(item *self) {
    free(self->name);
    free(self->path);
    free(self->wide_path);
}

static void shorten(cargo *self, size_t count) {
    while (self->count > count) free_item(&self->items[--self->count]);
}

void cargo_add(void *user, const char *name, const char *path) {
    cargo *self = user;
    item added = {with_forward_slashes(text_copy(name)), text_copy(path), widen(path)};
    AcquireSRWLockExclusive(&self->lock);
    if (self->count == self->capacity) {
        size_t capacity = self->capacity * 2 + 16;
        item *grown = realloc(self->items, capacity * sizeof *grown);
        if (grown) self->items = grown, self->capacity = capacity;
    }
    if (self->count < self->capacity && added.name && added.path && added.wide_path) self->items[self->count++] = added;
    else free_item(&added), self->incomplete = true;
    ReleaseSRWLockExclusive(&self->lock);
}

static void note_path(void *user, const char *path, bool folder) {
    char **last = user;
    (void)folder;
    free(*last);
    *last = text_copy(path);
}

/* Asks the finder, so that its order and its sandbox hold. Free *path whatever the result. */
static flip_result locate(cargo *self, const char *name, char **path, flip_error *err) {
    byte_list glimpse = {.limit = 1};
    char *origin = *path = NULL;
    self->files.listener = (finder_listener){.trying = note_path, .user = (void *)path};
    flip_result result = finder_read_lua(&self->files, name, &glimpse, &origin, err);
    self->files.listener = (finder_listener){0};
    free(glimpse.bytes);
    free(origin);
    if (result && result != FLIP_E_LIMIT) return result;
    return *path ? FLIP_OK : fail_memory(err);
}

flip_result cargo_take(cargo *self, const char *name, flip_error *err) {
    char *path;
    flip_result result = locate(self, name, &path, err);
    if (!result) cargo_add(self, name, path);
    free(path);
    return result;
}

/* Frames are read only when they are shown, so this shows them all. */
static flip_result play_through(flip_engine *engine, const char *source, flip_error *err) {
    flip_clip clip = 0;
    flip_result result = flip_clip_load(engine, source, NULL, &clip, err);
    if (!result) result = flip_set_canvas(engine, 16, 16, err);
    if (!result) result = flip_play(engine, clip, 0, err);
    for (int left = clip_info_of(engine, clip).count; left && !result; left--)
        result = flip_step(engine, FLIP_NEXT_TICK, err);
    return result;
}

flip_result cargo_take_frames(cargo *self, const char *source, flip_error *err) {
    if (flip_kind_of(source) == FLIP_FILE_IMAGE && !cargo_take(self, source, err)) return FLIP_OK;
    size_t count_before = self->count;
    self->files.listener = (finder_listener){.read = cargo_add, .user = self};
    flip_files files = finder_files(&self->files);
    flip_desc desc = {.size = sizeof desc, .flags = FLIP_HEADLESS, .files = &files};
    flip_engine *engine = NULL;
    flip_result result = flip_create(&desc, &engine, err);
    if (!result) result = play_through(engine, source, err);
    flip_destroy(engine);
    if (result) shorten(self, count_before);
    return result;
}

const char *cargo_home(const cargo *self) { return self->files.places.items[self->files.home]; }

/* `path` lies in `folder`. Separators are counted, because letters that differ in case may differ in length. */
static const char *part_below(const char *path, const char *folder) {
    for (const char *at = folder; *at; at++)
        if (*at == '\\' || !at[1]) path += strcspn(path, "\\"), path += *path != 0;
    return path;
}

char *cargo_name_of(const cargo *self, const char *path) {
    char *folder = text_copy(cargo_home(self)), *steps = text_copy(""), *name = NULL;
    while (folder && steps && !path_is_within(path, folder)) {
        char *parent = path_parent(folder), *longer = text_format("%s../", steps);
        if (parent && !strcmp(parent, folder)) name = text_copy(path), free(parent), parent = NULL;
        free(folder), free(steps);
        folder = parent, steps = longer;
    }
    if (folder && steps) name = text_format("%s%s", steps, part_below(path, folder));
    free(folder), free(steps);
    return with_forward_slashes(name);
}

static bool is_in_mod(const cargo *self, const char *path) {
    for (int place = 0; place < self->files.home; place++)
        if (path_is_within(path, self->files.places.items[place])) return true;
    return false;
}

/* Takes `name`. It counts if it leads to `path`, or to a mod's replacement. */
static void try_name(cargo *self, char *name, const char *path) {
    char *found = NULL;
    flip_result result = name ? locate(self, name, &found, NULL) : FLIP_E_MEMORY;
    if (!result && (path_is_within(found, path) || is_in_mod(self, found))) cargo_add(self, name, found);
    self->incomplete |= result == FLIP_E_MEMORY;
    free(found);
    free(name);
}

/* A script may work out a name that no check saw: x.png, assets/x.png and ../assets/x.png can all be one file. */
static void add_other_names(cargo *self, const char *path) {
    const string_list *places = &self->files.places;
    for (int place = 0; place < places->count; place++) {
        if (!path_is_within(path, places->items[place])) continue;
        const char *name = part_below(path, places->items[place]);
        try_name(self, text_copy(name), path);
        if (place > self->files.home) try_name(self, text_format("../assets/%s", name), path);
    }
}

static int compare_items(const void *a, const void *b) {
    const item *first = a, *second = b;
    int order = pack_compare(first->wide_path, second->wide_path);
    return order ? order : strcmp(first->name, second->name);
}

static void sort_without_repeats(cargo *self) {
    if (self->count) qsort(self->items, self->count, sizeof(item), compare_items);
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (kept && !compare_items(&self->items[kept - 1], &self->items[i])) free_item(&self->items[i]);
        else self->items[kept++] = self->items[i];
    }
    self->count = kept;
}

flip_result cargo_finish(cargo *self, flip_error *err) {
    sort_without_repeats(self);
    for (size_t i = 0, count = self->count; i < count; i++) add_other_names(self, self->items[i].path);
    sort_without_repeats(self);
    return self->incomplete ? fail_memory(err) : FLIP_OK;
}

void cargo_free(cargo *self) {
    shorten(self, 0);
    free(self->items);
    finder_free(&self->files);
}
