/* Chooses the kind of reel that a request calls for. */
#include "formats/animation.h"
#include "formats/atlas.h"
#include "formats/image.h"
#include "formats/names.h"
#include "formats/run.h"
#include "formats/sheet.h"
#include "support/path.h"
#include "support/report.h"

typedef struct opening {
    const reel_system *system;
    const reel_request *request;
    reel *reel;   /* may be half built after a failure */
    bitmap first; /* filled by an opener that had to decode it anyway */
    flip_error *err;
} opening;

static bool has_grid(const opening *job) { return job->request->grid_width || job->request->grid_height; }

static flip_result refuse_grid(const opening *job, const char *name) {
    return fail(job->err, FLIP_E_ARG, "%s: a grid cuts up one still image, which this is not", name);
}

/* Turns the picture in `first` into the reel. */
static flip_result open_cells(opening *job, const char *name) {
    return atlas_from_grid(&job->first, job->request->grid_width, job->request->grid_height, name, &job->reel,
                           job->err);
}

static flip_result open_run(opening *job, string_list *names, const char *source) {
    if (!has_grid(job)) return run_open(job->system, names, source, &job->reel, job->err);
    if (names->count > 1) return refuse_grid(job, source);
    flip_result result = image_load(job->system, names->items[0], &job->first, job->err);
    return result ? result : open_cells(job, source);
}

static flip_result open_names(opening *job, const char *const *names, int count) {
    static const char source[] = "the list of names";
    string_list copies = {0};
    flip_result result =
        count < 1 ? fail(job->err, FLIP_E_ARG, "%s is empty", source) : reel_check_count(count, source, job->err);
    for (int i = 0; i < count && !result; i++) {
        if (!names[i]) result = fail(job->err, FLIP_E_ARG, "%s has a NULL in it", source);
        else if (!string_list_add(&copies, text_copy(names[i]))) result = fail_memory(job->err);
    }
    if (!result) result = open_run(job, &copies, source);
    string_list_free(&copies);
    return result;
}

/* Keeps the picture in `first` if it must, and else only the name to read it by. */
static flip_result open_still(opening *job, const char *name) {
    return job->request->source && !has_grid(job) ? open_names(job, &name, 1) : open_cells(job, name);
}

static flip_result open_animation(opening *job, file *source) {
    flip_result result = animation_open(job->system, source, &job->reel, job->err);
    if (result) return result;
    if (job->reel->count > 1 || job->reel->warning) return has_grid(job) ? refuse_grid(job, source->name) : FLIP_OK;
    result = reel_decode(job->reel, 0, &job->first, job->err);
    reel_close(job->reel);
    job->reel = NULL;
    return result ? result : open_still(job, source->name);
}

static flip_result open_file(opening *job, file *source) {
    if (source->format == FORMAT_JSON && job->request->source)
        return has_grid(job) ? refuse_grid(job, source->name) : sheet_open(job->system, source, &job->reel, job->err);
    if (is_animation(source)) return open_animation(job, source);
    flip_result result = image_decode(job->system, source, &job->first, job->err);
    return result ? result : open_still(job, source->name);
}

/* `as_file` is why `source` could not be read as a file, which stands if it is no folder either. */
static flip_result open_folder(opening *job, const char *source, flip_result as_file) {
    string_list names;
    flip_error why;
    flip_result result = list_images(&job->system->files, source, &names, &why);
    if (!result && names.count) result = open_run(job, &names, source);
    else if (as_file && (result == FLIP_E_MISSING || result == as_file)) result = as_file;
    else result = fail(job->err, result ? result : FLIP_E_MISSING, "%s", why.message);
    string_list_free(&names);
    return result;
}

static flip_result open_source(opening *job, const char *name) {
    if (!*name) return fail(job->err, FLIP_E_MISSING, "the source's name is empty");
    const char *base = path_leaf(name);
    if (!*base || strchr(base, '*')) return open_folder(job, name, FLIP_OK);
    file source;
    flip_result result = file_read(&job->system->files, name, &source, job->err);
    /* A provider that lets only images be read denies a folder's name. */
    if (result == FLIP_E_MISSING || result == FLIP_E_DENIED) result = open_folder(job, name, result);
    else if (!result) result = open_file(job, &source);
    file_free(&source);
    return result;
}

static flip_result open_memory(opening *job, span bytes) {
    file source;
    flip_result result = file_copy(bytes, "the image in memory", &source, job->err);
    if (!result) result = open_file(job, &source);
    file_free(&source);
    return result;
}

static flip_result open_pixels(opening *job, const uint8_t *rgba, int width, int height) {
    static const char name[] = "the pixels";
    flip_result result = bitmap_create(&job->first, width, height, name, job->err);
    if (result) return result == FLIP_E_FORMAT ? FLIP_E_ARG : result;
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++, rgba += 4)
        job->first.pixels[i] = premultiply((uint32_t)rgba[3] << 24 | big32(rgba) >> 8);
    return open_cells(job, name);
}

static flip_result open_request(opening *job) {
    const reel_request *request = job->request;
    if (request->source) return open_source(job, request->source);
    if (request->names) return open_names(job, request->names, request->name_count);
    if (request->bytes) return open_memory(job, (span){request->bytes, request->size});
    if (request->rgba) return open_pixels(job, request->rgba, request->width, request->height);
    return fail(job->err, FLIP_E_ARG, "there is nothing to load");
}

flip_result reel_open(const reel_system *system, const reel_request *request, reel **out, bitmap *first,
                      flip_error *err) {
    opening job = {.system = system, .request = request, .err = err};
    flip_result result = open_request(&job);
    if (!result && !job.first.pixels) result = reel_decode(job.reel, 0, &job.first, err);
    if (result) {
        reel_close(job.reel);
        job.reel = NULL;
        bitmap_free(&job.first);
    } else {
        job.reel->colorkey = request->colorkey;
        reel_apply_colorkey(job.reel, job.first);
        if (!job.reel->width) job.reel->width = job.first.width, job.reel->height = job.first.height;
    }
    *out = job.reel;
    *first = job.first;
    return result;
}
