#include "formats/names.h"

#include "formats/reel.h"
#include "support/report.h"

#include <stdlib.h>
#include <string.h>

static int fold(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter; }
static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
static bool is_slash(char letter) { return letter == '/' || letter == '\\'; }

const char *base_name(const char *path) {
    const char *base = path;
    for (; *path; path++)
        if (is_slash(*path)) base = path + 1;
    return base;
}

char *join_text(const char *head, size_t length, const char *tail) {
    size_t rest = strlen(tail) + 1;
    char *text = malloc(length + rest);
    if (!text) return NULL;
    memcpy(text, head, length);
    memcpy(text + length, tail, rest);
    return text;
}

/* Steps over a run of digits, and returns how many follow its leading zeros. */
static ptrdiff_t skip_number(const char **text) {
    while (**text == '0') ++*text;
    const char *start = *text;
    while (is_digit(**text)) ++*text;
    return *text - start;
}

int compare_names(const char *a, const char *b) {
    ptrdiff_t padding = 0; /* decides between 01 and 1 when all else is equal */
    while (*a || *b) {
        if (!is_digit(*a) || !is_digit(*b)) {
            if (fold(*a) != fold(*b)) return fold(*a) - fold(*b);
            a++, b++;
            continue;
        }
        const char *start_a = a, *start_b = b;
        ptrdiff_t digits_a = skip_number(&a), digits_b = skip_number(&b);
        if (digits_a != digits_b) return digits_a < digits_b ? -1 : 1;
        int order = memcmp(a - digits_a, b - digits_b, (size_t)digits_a);
        if (order) return order;
        if (!padding) padding = (b - start_b) - (a - start_a);
    }
    return (padding > 0) - (padding < 0);
}

static bool matches(const char *pattern, const char *name) {
    const char *after_star = NULL, *retry = NULL;
    while (*name) {
        if (*pattern == '*') after_star = ++pattern, retry = name;
        else if (fold(*pattern) == fold(*name)) pattern++, name++;
        else if (after_star) pattern = after_star, name = ++retry;
        else return false;
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

static bool is_playable_image(const char *name) {
    static const char *const patterns[] = {"*.png",  "*.apng", "*.gif", "*.jpg", "*.jpeg", "*.jpe",
                                           "*.jfif", "*.bmp",  "*.dib", "*.tif", "*.tiff", "*.ico"};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        if (matches(patterns[i], name)) return true;
    return false;
}

flip_file_kind flip_kind_of(const char *name) {
    if (!name) return FLIP_FILE_OTHER;
    /* A WebP counts, so that a host lets it through to the message that names its format. */
    if (is_playable_image(name) || matches("*.webp", name)) return FLIP_FILE_IMAGE;
    return matches("*.json", name) ? FLIP_FILE_SHEET : FLIP_FILE_OTHER;
}

flip_result name_list_add(name_list *list, char *name) {
    if (name && list->count == list->capacity) {
        int capacity = list->capacity ? list->capacity * 2 : 16;
        char **grown = (char **)realloc((void *)list->names, (size_t)capacity * sizeof *grown);
        if (grown) list->names = grown, list->capacity = capacity;
    }
    if (!name || list->count == list->capacity) {
        free(name);
        return FLIP_E_MEMORY;
    }
    list->names[list->count++] = name;
    list->bytes += sizeof name + strlen(name) + 1;
    return FLIP_OK;
}

void name_list_free(name_list *list) {
    for (int i = 0; i < list->count; i++) free(list->names[i]);
    free((void *)list->names);
    *list = (name_list){0};
}

typedef struct listing {
    const char *prefix, *pattern;
    name_list *images;
    char *other; /* a match that is no playable image */
    flip_result refusal;
} listing;

static bool take_name(void *context, const void *bytes, size_t size) {
    listing *in = context;
    if (in->refusal) return false;
    char *name = join_text(bytes, size, "");
    bool wanted = name && name[0] != '.' && matches(in->pattern, name);
    if (!name) in->refusal = FLIP_E_MEMORY;
    else if (in->images->count > REEL_MAX_FRAMES) in->refusal = FLIP_E_LIMIT;
    else if (wanted && is_playable_image(name))
        in->refusal = name_list_add(in->images, join_text(in->prefix, strlen(in->prefix), name));
    else if (wanted && !in->other) in->other = name, name = NULL;
    free(name);
    return !in->refusal;
}

static int compare_entries(const void *a, const void *b) { return compare_names(*(char *const *)a, *(char *const *)b); }

static void sort_without_repeats(name_list *list) {
    qsort((void *)list->names, (size_t)list->count, sizeof *list->names, compare_entries);
    int kept = 1;
    for (int i = 1; i < list->count; i++) {
        if (compare_names(list->names[kept - 1], list->names[i]) == 0) free(list->names[i]);
        else list->names[kept++] = list->names[i];
    }
    list->count = kept;
}

/* The length without trailing slashes, but for that of a root: "/" or "C:/". */
static size_t trim_slashes(const char *path, size_t length) {
    while (length > 1 && is_slash(path[length - 1]) && path[length - 2] != ':') length--;
    return length;
}

flip_result list_images(const flip_files *files, const char *source, name_list *out, flip_error *err) {
    *out = (name_list){0};
    if (!files->list) return fail(err, FLIP_E_MISSING, "%s: this host cannot list folders", source);
    const char *base = base_name(source);
    bool is_pattern = strchr(base, '*') != NULL;
    size_t length = trim_slashes(source, is_pattern ? (size_t)(base - source) : strlen(source));
    char *folder = join_text(source, length, "");
    char *prefix = join_text(source, length, length == 0 || is_slash(source[length - 1]) ? "" : "/");
    listing in = {.prefix = prefix, .pattern = is_pattern ? base : "*", .images = out};
    explain(err, "%s: cannot list the folder", source); /* for a provider that gives no reason */
    flip_result result = folder && prefix ? files->list(files->user, folder, take_name, &in, err) : fail_memory(err);
    if (in.refusal == FLIP_E_MEMORY) result = fail_memory(err);
    else if (in.refusal) result = reel_check_count(out->count, source, err);
    else if (!result && out->count) sort_without_repeats(out);
    else if (!result && in.other)
        explain(err, "%s: no PNG, GIF, JPEG, BMP, TIFF or ICO files, only others such as %s", source, in.other);
    else if (!result) explain(err, "%s: %s", source, is_pattern ? "no file matches" : "the folder has no images");
    free(in.other);
    free(prefix);
    free(folder);
    return result;
}
