#include "formats/sheet.h"

#include <stdlib.h>

enum { MAX_TAGGED_FRAMES = 10000000 };

typedef struct tagger {
    reel *reel;
    const char *source;
    int tagged;                        /* frames in all tags so far */
    const char *const *names;          /* of the frames */
    const char *const **names_ordered; /* pointers into `names`, sorted */
    flip_error *err;
} tagger;

/* Appends a tag, leaving its `count` frames for the caller to fill in. */
static flip_result add_tag(tagger *self, flip_tag info, int count, reel_tag **out) {
    self->tagged += count;
    if (self->tagged > MAX_TAGGED_FRAMES)
        return fail(self->err, FLIP_E_LIMIT, "%s: its tags are past the limit of 10,000,000 frames", self->source);
    reel_tag *tag = *out = &self->reel->tags[self->reel->tag_count++];
    *tag = (reel_tag){info, count, malloc((size_t)count * sizeof *tag->frames)};
    tag->info.name = text_copy(info.name);
    self->reel->bytes += sizeof *tag + (size_t)count * sizeof *tag->frames + strlen(info.name) + 1;
    return tag->frames && tag->info.name ? FLIP_OK : fail_memory(self->err);
}

static flip_direction read_direction(const char *word) {
    if (strcmp(word, "reverse") == 0) return FLIP_REVERSE;
    if (strcmp(word, "pingpong") == 0) return FLIP_PINGPONG;
    return strcmp(word, "pingpong_reverse") == 0 ? FLIP_PINGPONG_REVERSE : FLIP_FORWARD;
}

/* Aseprite writes the count as a string, and leaves it out for an endless tag. Negative if it is not a count. */
static int read_repeat(const cJSON *entry) {
    int plays = -1;
    if (!json_get(entry, "repeat")) return 0;
    if (json_int(entry, "repeat", &plays)) return plays;
    const char *digits = json_text(entry, "repeat");
    size_t length = strlen(digits);
    return length > 0 && length < 10 && strspn(digits, "0123456789") == length ? (int)strtol(digits, NULL, 10) : -1;
}

static flip_result read_range(tagger *self, const cJSON *entry) {
    flip_tag info = {.name = json_text(entry, "name"),
                     .direction = read_direction(json_text(entry, "direction")),
                     .plays = read_repeat(entry)};
    if (!json_int(entry, "from", &info.from) || !json_int(entry, "to", &info.to) || info.from < 0 ||
        info.from > info.to || info.plays < 0)
        return fail(self->err, FLIP_E_FORMAT, "%s: tag \"%.100s\" has a wrong \"from\", \"to\" or \"repeat\"",
                    self->source, info.name);
    if (info.to >= self->reel->count)
        return fail(self->err, FLIP_E_FORMAT,
                    "%s: tag \"%.100s\" covers frames %d to %d, but the sheet has %d. Export all frames (no --tag or "
                    "--frame-range) with Ignore Empty off (no --ignore-empty)",
                    self->source, info.name, info.from + 1, info.to + 1, self->reel->count);
    reel_tag *tag;
    flip_result result = add_tag(self, info, info.to - info.from + 1, &tag);
    for (int i = 0; !result && i < tag->count; i++) tag->frames[i] = info.from + i;
    return result;
}

/* By name, then by place in the file. */
static int compare_frames(const void *a, const void *b) {
    const char *const *left = *(const char *const *const *)a, *const *right = *(const char *const *const *)b;
    int order = strcmp(*left, *right);
    return order ? order : (left > right) - (left < right);
}

/* The first frame of that name, or -1. */
static int find_frame(const tagger *self, const char *name) {
    int low = 0, high = self->reel->count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(*self->names_ordered[middle], name) < 0) low = middle + 1;
        else high = middle;
    }
    return strcmp(*self->names_ordered[low], name) == 0 ? (int)(self->names_ordered[low] - self->names) : -1;
}

/* In one file of a multipack, an animation may use the frames of another. It is then left out, with a warning. */
static flip_result read_animation(tagger *self, const cJSON *list, bool multipack) {
    if (!cJSON_IsArray(list) || !list->child) return FLIP_OK;
    for (const cJSON *item = list->child; item; item = item->next) {
        const char *name = cJSON_GetStringValue(item);
        if (name && find_frame(self, name) >= 0) continue;
        flip_error why;
        explain(&why, "%s: animation \"%.100s\" uses the frame \"%.100s\", which is not in this sheet%s", self->source,
                list->string, name ? name : "", multipack ? "; export it without Multipack" : "");
        return multipack ? reel_warn(self->reel, &why, self->err) : fail(self->err, FLIP_E_FORMAT, "%s", why.message);
    }
    reel_tag *tag;
    flip_tag info = {.name = list->string, .direction = FLIP_FORWARD};
    flip_result result = add_tag(self, info, cJSON_GetArraySize(list), &tag);
    if (result) return result;
    int *frame = tag->frames;
    for (const cJSON *item = list->child; item; item = item->next)
        tag->info.to = *frame++ = find_frame(self, item->valuestring);
    tag->info.from = find_frame(self, list->child->valuestring);
    return FLIP_OK;
}

static flip_result read_animations(tagger *self, const cJSON *animations, bool multipack) {
    size_t count = (size_t)self->reel->count;
    self->names_ordered = (const char *const **)malloc(count * sizeof *self->names_ordered);
    if (!self->names_ordered) return fail_memory(self->err);
    for (size_t i = 0; i < count; i++) self->names_ordered[i] = &self->names[i];
    qsort((void *)self->names_ordered, count, sizeof *self->names_ordered, compare_frames);
    flip_result result = FLIP_OK;
    for (const cJSON *list = animations->child; list && !result; list = list->next)
        result = read_animation(self, list, multipack);
    free((void *)self->names_ordered);
    return result;
}

flip_result sheet_read_tags(reel *self, const cJSON *root, const char *const *names, const char *source,
                            flip_error *err) {
    const cJSON *meta = json_get(root, "meta");
    const cJSON *ranges = json_get(meta, "frameTags"), *animations = json_get(root, "animations");
    int most = cJSON_GetArraySize(ranges) + cJSON_GetArraySize(animations);
    if (!most) return FLIP_OK;
    self->tags = calloc((size_t)most, sizeof *self->tags);
    if (!self->tags) return fail_memory(err);
    tagger reader = {.reel = self, .source = source, .names = names, .err = err};
    flip_result result = FLIP_OK;
    for (const cJSON *entry = ranges ? ranges->child : NULL; entry && !result; entry = entry->next)
        result = read_range(&reader, entry);
    if (result || !cJSON_IsObject(animations)) return result;
    return read_animations(&reader, animations, json_get(meta, "related_multi_packs") != NULL);
}
