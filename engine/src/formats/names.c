#include "formats/names.h"

#include "formats/reel.h"
#include "support/path.h"
#include "support/report.h"

#include <stdlib.h>
#include <string.h>

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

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
            if (fold_case(*a) != fold_case(*b)) return fold_case(*a) - fold_case(*b);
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
        else if (fold_case(*pattern) == fold_case(*name)) pattern++, name++;
        else if (after_star) pattern = after_star, name = ++retry;
        else return false;
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

static bool is_playable_image(const char *name) {
    static const char *const extensions[] = {".png",  ".apng", ".gif", ".jpg", ".jpeg", ".jpe",
                                             ".jfif", ".bmp",  ".dib", ".tif", ".tiff", ".ico"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++)
        if (path_has_extension(name, extensions[i])) return true;
    return false;
}

flip_file_kind flip_kind_of(const char *name) {
    if (!name) return FLIP_FILE_OTHER;
    /* A WebP counts, so that a host lets it through to the message that names its format. */
    if (is_playable_image(name) || path_has_extension(name, ".webp")) return FLIP_FILE_IMAGE;
    return path_has_extension(name, ".json") ? FLIP_FILE_SHEET : FLIP_FILE_OTHER;
}

typedef struct listing {
    const char *prefix, *pattern;
    string_list *images;
    char *other; /* a match that is no playable image */
    flip_result refusal;
} listing;

static bool take_name(void *context, const void *bytes, size_t size) {
    listing *in = context;
    if (in->refusal) return false;
    char *name = text_format("%.*s", (int)size, (const char *)bytes);
    bool wanted = name && name[0] != '.' && matches(in->pattern, name);
    if (!name) in->refusal = FLIP_E_MEMORY;
    else if (in->images->count > REEL_MAX_FRAMES) in->refusal = FLIP_E_LIMIT;
    else if (wanted && is_playable_image(name))
        in->refusal = string_list_add(in->images, text_format("%s%s", in->prefix, name)) ? FLIP_OK : FLIP_E_MEMORY;
    else if (wanted && !in->other) in->other = name, name = NULL;
    free(name);
    return !in->refusal;
}

static int compare_entries(const void *a, const void *b) { return compare_names(*(char *const *)a, *(char *const *)b); }

static void sort_without_repeats(string_list *list) {
    qsort((void *)list->items, (size_t)list->count, sizeof *list->items, compare_entries);
    int kept = 1;
    for (int i = 1; i < list->count; i++) {
        if (compare_names(list->items[kept - 1], list->items[i]) == 0) free(list->items[i]);
        else list->items[kept++] = list->items[i];
    }
    list->count = kept;
    list->items[kept] = NULL;
}

/* The length without trailing slashes, but for that of a root: "/" or "C:/". */
static size_t trim_slashes(const char *path, size_t length) {
    while (length > 1 && is_separator(path[length - 1]) && path[length - 2] != ':') length--;
    return length;
}

flip_result list_images(const flip_files *files, const char *source, string_list *out, flip_error *err) {
    *out = (string_list){0};
    if (!files->list) return fail(err, FLIP_E_MISSING, "%s: this host cannot list folders", source);
    const char *base = path_leaf(source);
    bool is_pattern = strchr(base, '*') != NULL;
    size_t length = trim_slashes(source, is_pattern ? (size_t)(base - source) : strlen(source));
    char *folder = text_format("%.*s", (int)length, source);
    char *prefix =
        text_format("%.*s%s", (int)length, source, length == 0 || is_separator(source[length - 1]) ? "" : "/");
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
