#include "formats/sheet.h"

#include "formats/atlas.h"
#include "formats/image.h"
#include "support/path.h"

#include <stdlib.h>

enum { SHEET_MAX_BYTES = 1 << 30, MAX_DURATION = 1000000000 };

typedef struct sheet {
    const reel_system *system;
    const char *name;
    atlas *atlas;
    const char **frame_names;
    int count; /* frames read so far */
    flip_error *err;
} sheet;

/* Loads the file in the JSON's own folder that is called `stem`, cut to `length`, then `ending`. */
static flip_result load_beside(const sheet *self, const char *stem, int length, const char *ending, bitmap *out,
                               flip_error *err) {
    int folder = (int)(path_leaf(self->name) - self->name);
    char *path = text_format("%.*s%.*s%s", folder, self->name, length, stem, ending);
    flip_result result = path ? image_load(self->system, path, out, err) : fail_memory(err);
    free(path);
    return result;
}

/* `named` may be a path on the artist's machine. Only its last part is used, so a sheet can reach no other folder. */
static flip_result load_page(const sheet *self, const char *named, bool only_page, bitmap *out) {
    const char *base = path_leaf(named), *colon = strrchr(base, ':');
    if (colon) base = colon + 1;
    flip_result result = FLIP_E_MISSING;
    if (base[strspn(base, ". ")]) result = load_beside(self, base, (int)strlen(base), "", out, self->err);
    const char *own = path_leaf(self->name), *dot = strrchr(own, '.');
    int stem = (int)(dot ? (size_t)(dot - own) : strlen(own));
    if (result == FLIP_E_MISSING && only_page) result = load_beside(self, own, stem, ".png", out, self->err);
    if (result != FLIP_E_MISSING) return result;
    if (*base) return fail(self->err, result, "%s: its image, %s, is not beside it", self->name, base);
    return fail(self->err, result, "%s: it names no image, and %.*s.png is not beside it", self->name, stem, own);
}

static bool read_pair(const cJSON *object, const char *first, const char *second, int *a, int *b) {
    return json_int(object, first, a) && json_int(object, second, b);
}

/* Sets where the pixels go in the frame. False if the fields are not numbers. */
static bool read_trimming(const cJSON *entry, cut *piece) {
    const cJSON *kept = json_get(entry, "spriteSourceSize"), *whole = json_get(entry, "sourceSize");
    int width = piece->width, height = piece->height;
    if (kept && !(read_pair(kept, "x", "y", &piece->left, &piece->top) && read_pair(kept, "w", "h", &width, &height)))
        return false;
    if (width < 0 || height < 0) return false;
    int padding = (piece->width - width) / 2;
    bool padded = padding > 0 && piece->width == width + 2 * padding && piece->height == height + 2 * padding;
    /* Some packers give a rotated frame's size as it lies in the image. */
    bool sideways = piece->rotated && piece->width == height && piece->height == width;
    if (padded) piece->x += padding, piece->y += padding;
    if (padded || sideways) piece->width = width, piece->height = height;
    piece->frame_width = piece->left + piece->width;
    piece->frame_height = piece->top + piece->height;
    return !whole || read_pair(whole, "w", "h", &piece->frame_width, &piece->frame_height);
}

static flip_result refuse_frame(const sheet *self, const char *cause) {
    return fail(self->err, FLIP_E_FORMAT, "%s: frame %d (\"%.100s\") %s", self->name, self->count + 1,
                self->frame_names[self->count], cause);
}

static flip_result check_cut(const sheet *self, const cut *piece) {
    bitmap page = self->atlas->pages[piece->page];
    int across = piece->rotated ? piece->height : piece->width, down = piece->rotated ? piece->width : piece->height;
    if (piece->x >= 0 && piece->y >= 0 && across <= page.width - piece->x && down <= page.height - piece->y)
        return bitmap_check_size(piece->frame_width, piece->frame_height, self->name, self->err);
    flip_error cause;
    explain(&cause, "is %dx%d at %d,%d, which lies outside the %dx%d image", across, down, piece->x, piece->y,
            page.width, page.height);
    return refuse_frame(self, cause.message);
}

static flip_result read_frame(sheet *self, const cJSON *entry, int page) {
    reel *frames = &self->atlas->reel;
    cut *piece = &self->atlas->cuts[self->count];
    self->frame_names[self->count] = entry->string ? entry->string : json_text(entry, "filename");
    *piece = (cut){.page = page, .rotated = cJSON_IsTrue(json_get(entry, "rotated"))};
    const cJSON *area = json_get(entry, "frame"), *timed = json_get(entry, "duration");
    if (!read_pair(area, "x", "y", &piece->x, &piece->y) || !read_pair(area, "w", "h", &piece->width, &piece->height) ||
        piece->width < 0 || piece->height < 0)
        return refuse_frame(self, "needs a \"frame\" with the numbers x, y, w and h, and no negative size");
    if (!read_trimming(entry, piece)) return refuse_frame(self, "has a wrong \"spriteSourceSize\" or \"sourceSize\"");
    double duration = timed ? cJSON_GetNumberValue(timed) : 0;
    if (!(duration >= 0 && duration <= MAX_DURATION))
        return refuse_frame(self, "has a \"duration\" that is not a number of milliseconds");
    flip_result result = check_cut(self, piece);
    if (result) return result;
    if (duration > 0) frames->durations[self->count] = duration;
    if (piece->frame_width > frames->width) frames->width = piece->frame_width;
    if (piece->frame_height > frames->height) frames->height = piece->frame_height;
    self->count++;
    return FLIP_OK;
}

/* An image that was resized or exported again would give the wrong pixels for every frame. */
static flip_result check_page(const sheet *self, const cJSON *about, bitmap page) {
    int width, height;
    bool stated = read_pair(json_get(about, "size"), "w", "h", &width, &height) && width > 0 && height > 0;
    if (!stated || (width == page.width && height == page.height)) return FLIP_OK;
    return fail(self->err, FLIP_E_FORMAT, "%s: it is for an image of %dx%d, but its image is %dx%d; export both again",
                self->name, width, height, page.width, page.height);
}

/* `texture` has the frames, and `about` names their image. */
static flip_result read_page(sheet *self, const cJSON *texture, const cJSON *about, int page) {
    atlas *frames = self->atlas;
    flip_result result = load_page(self, json_text(about, "image"), frames->page_count == 1, &frames->pages[page]);
    frames->reel.bytes += bitmap_bytes(frames->pages[page]);
    if (!result && frames->reel.bytes > SHEET_MAX_BYTES)
        result = fail(self->err, FLIP_E_LIMIT, "%s: its images are past the limit of 256 megapixels", self->name);
    if (!result) result = check_page(self, about, frames->pages[page]);
    const cJSON *entries = json_get(texture, "frames");
    for (const cJSON *entry = entries ? entries->child : NULL; entry && !result; entry = entry->next)
        result = read_frame(self, entry, page);
    return result;
}

static flip_result read_sheet(sheet *self, const cJSON *root, reel **out) {
    /* Phaser lists several pages under "textures". Any other sheet is its own one page. */
    const cJSON *textures = json_get(root, "textures");
    bool paged = cJSON_IsArray(textures);
    const cJSON *first = paged ? textures->child : root;
    int count = 0, pages = 0;
    for (const cJSON *texture = first; texture; texture = texture->next, pages++)
        count += cJSON_GetArraySize(json_get(texture, "frames"));
    if (!count)
        return fail(self->err, FLIP_E_FORMAT,
                    "%s: this JSON has no \"frames\", so it is not a sheet from Aseprite or TexturePacker", self->name);
    flip_result result = atlas_create(count, pages, self->name, out, self->err);
    if (result) return result;
    self->atlas = (atlas *)*out;
    self->frame_names = (const char **)calloc((size_t)count, sizeof *self->frame_names);
    if (!self->frame_names) return fail_memory(self->err);
    int page = 0;
    for (const cJSON *texture = first; texture && !result; texture = texture->next)
        result = read_page(self, texture, paged ? texture : json_get(root, "meta"), page++);
    if (!result) result = bitmap_check_size((*out)->width, (*out)->height, self->name, self->err);
    return result ? result : sheet_read_tags(*out, root, self->frame_names, self->name, self->err);
}

flip_result sheet_open(const reel_system *system, const file *source, reel **out, flip_error *err) {
    sheet self = {.system = system, .name = source->name, .err = err};
    cJSON *root;
    flip_result result = json_parse(source, &root, err);
    if (!result) result = read_sheet(&self, root, out);
    free((void *)self.frame_names);
    cJSON_Delete(root);
    return result;
}
