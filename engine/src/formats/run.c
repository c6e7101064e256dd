#include "formats/run.h"

#include "formats/image.h"

#include <stdlib.h>

typedef struct run {
    reel reel;
    const reel_system *system;
    string_list files;
} run;

static flip_result run_decode(reel *base, int frame, bitmap *out, flip_error *err) {
    const run *self = (run *)base;
    return image_load(self->system, self->files.items[frame], out, err);
}

static void run_close(reel *base) { string_list_free(&((run *)base)->files); }

static flip_result make_lasting(const reel_system *system, string_list *names, flip_error *err) {
    for (int i = 0; system->lasting_name && i < names->count; i++) {
        char *lasting = system->lasting_name(names->items[i]);
        if (!lasting) return fail_memory(err);
        free(names->items[i]);
        names->items[i] = lasting;
    }
    return FLIP_OK;
}

flip_result run_open(const reel_system *system, string_list *names, const char *source, reel **out, flip_error *err) {
    flip_result result = make_lasting(system, names, err);
    if (!result) result = reel_create(sizeof(run), names->count, source, out, err);
    if (result) return result;
    run *self = (run *)*out;
    self->reel.decode = run_decode;
    self->reel.close = run_close;
    for (int i = 0; i < names->count; i++) self->reel.bytes += sizeof *names->items + strlen(names->items[i]) + 1;
    self->system = system;
    self->files = *names;
    self->reel.files = (const char *const *)names->items;
    *names = (string_list){0};
    return FLIP_OK;
}
