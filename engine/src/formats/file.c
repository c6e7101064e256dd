#include "formats/file.h"

#include "support/path.h"

#include <stdlib.h>

enum { SNIFF_BYTES = 256 };

#define SIGNATURE(at, literal) at, literal, sizeof(literal) - 1

static const struct signature {
    size_t at;
    const char *text;
    size_t size;
    file_format format;
    const char *unsupported;
} signatures[] = {
    {SIGNATURE(0, "\x89PNG\r\n\x1A\n"), FORMAT_PNG, NULL},
    {SIGNATURE(0, "GIF87a"), FORMAT_GIF, NULL},
    {SIGNATURE(0, "GIF89a"), FORMAT_GIF, NULL},
    {SIGNATURE(0, "\xFF\xD8\xFF"), FORMAT_JPEG, NULL},
    {SIGNATURE(0, "BM"), FORMAT_BMP, NULL},
    {SIGNATURE(0, "II*\0"), FORMAT_TIFF, NULL},
    {SIGNATURE(0, "MM\0*"), FORMAT_TIFF, NULL},
    {SIGNATURE(8, "WEBP"), FORMAT_OTHER, "WebP"},
    {SIGNATURE(4, "\xE0\xA5"), FORMAT_OTHER, "Aseprite's own format (use File > Export Sprite Sheet)"},
    {SIGNATURE(0, "8BPS"), FORMAT_OTHER, "Photoshop's PSD"},
    {SIGNATURE(0, "gimp xcf"), FORMAT_OTHER, "GIMP's XCF"},
    {SIGNATURE(4, "ftypavi"), FORMAT_OTHER, "AVIF"},
    {SIGNATURE(4, "ftyphei"), FORMAT_OTHER, "HEIC"},
    {SIGNATURE(4, "ftypmif1"), FORMAT_OTHER, "HEIF"},
    {SIGNATURE(4, "ftyp"), FORMAT_OTHER, "MP4 or QuickTime video"},
    {SIGNATURE(0, "\x1A\x45\xDF\xA3"), FORMAT_OTHER, "WebM or Matroska video"},
    {SIGNATURE(8, "AVI "), FORMAT_OTHER, "AVI video"},
    {SIGNATURE(0, "\xFF\x0A"), FORMAT_OTHER, "JPEG XL"},
    {SIGNATURE(4, "JXL "), FORMAT_OTHER, "JPEG XL"},
    {SIGNATURE(0, "v/1\x01"), FORMAT_OTHER, "OpenEXR"},
    {SIGNATURE(0, "DDS "), FORMAT_OTHER, "DDS"},
    {SIGNATURE(0, "qoif"), FORMAT_OTHER, "QOI"},
    {SIGNATURE(0, "%PDF"), FORMAT_OTHER, "PDF"},
    {SIGNATURE(0, "PK\3\4"), FORMAT_OTHER, "a ZIP archive, such as a Krita file,"},
    {SIGNATURE(0, "<svg"), FORMAT_OTHER, "SVG"},
    {SIGNATURE(0, "<?xml"), FORMAT_OTHER, "XML or SVG"},
    {SIGNATURE(0, "<!"), FORMAT_OTHER, "a web page"},
    {SIGNATURE(0, "version https://git-lfs"), FORMAT_OTHER, "a Git LFS pointer (run git lfs pull)"},
    {SIGNATURE(0, "\xFF\xFE"), FORMAT_OTHER, "UTF-16 text (save it as UTF-8)"},
    {SIGNATURE(0, "\xFE\xFF"), FORMAT_OTHER, "UTF-16 text (save it as UTF-8)"},
    {SIGNATURE(0, "\0\0\1\0"), FORMAT_ICO, NULL}, /* last, because an MP4 can start with these bytes */
};

static const struct signature *find_signature(span bytes) {
    for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++)
        if (span_matches(bytes, signatures[i].at, signatures[i].text, signatures[i].size)) return &signatures[i];
    return NULL;
}

file_format format_of(span bytes) {
    const struct signature *known = find_signature(bytes);
    if (known) return known->format;
    size_t at = SPAN_HAS(bytes, 0, "\xEF\xBB\xBF") ? 3 : 0;
    while (at < bytes.size && bytes.data[at] && strchr(" \t\r\n", bytes.data[at])) at++;
    return SPAN_HAS(bytes, at, "{") || SPAN_HAS(bytes, at, "[") ? FORMAT_JSON : FORMAT_OTHER;
}

typedef struct intake {
    file *file;
    size_t capacity;
    flip_result refusal;
} intake;

static bool refuse(intake *in, flip_result why) {
    in->refusal = why;
    return false;
}

static bool append(intake *in, const uint8_t *bytes, size_t size) {
    file *to = in->file;
    size_t limit = to->format == FORMAT_JSON ? FILE_MAX_JSON_BYTES : FILE_MAX_BYTES;
    if (size > limit - to->size) return refuse(in, FLIP_E_LIMIT);
    if (size == 0) return true;
    if (to->size + size > in->capacity) {
        size_t capacity = to->size + (size > to->size ? size : to->size);
        uint8_t *grown = realloc(to->data, capacity);
        if (!grown) return refuse(in, FLIP_E_MEMORY);
        to->data = grown;
        in->capacity = capacity;
    }
    memcpy(to->data + to->size, bytes, size);
    to->size += size;
    return true;
}

static bool take(void *context, const void *bytes, size_t size) {
    intake *in = context;
    file *to = in->file;
    if (in->refusal) return false;
    if (to->size >= SNIFF_BYTES) return append(in, bytes, size);
    size_t head = size < SNIFF_BYTES - to->size ? size : SNIFF_BYTES - to->size;
    if (!append(in, bytes, head)) return false;
    to->format = format_of(file_bytes(to));
    if (to->size == SNIFF_BYTES && to->format == FORMAT_OTHER) return refuse(in, FLIP_E_FORMAT);
    return head == size || append(in, (const uint8_t *)bytes + head, size - head);
}

static flip_result explain_format(const file *refused, flip_error *err) {
    if (refused->size == 0) return fail(err, FLIP_E_FORMAT, "%s: the file is empty", refused->name);
    const struct signature *known = find_signature(file_bytes(refused));
    if (!known && path_has_extension(refused->name, ".lua"))
        return fail(err, FLIP_E_FORMAT,
                    "%s: this is a script, not an image or a sheet; flip play and flip_lua_show run scripts",
                    refused->name);
    if (!known && flip_kind_of(refused->name) == FLIP_FILE_SHEET)
        return fail(err, FLIP_E_FORMAT, "%s: this is not JSON, which starts with { and has no comments", refused->name);
    return fail(err, FLIP_E_FORMAT, "%s: %s is not supported; use PNG, APNG, GIF, JPEG, BMP, TIFF, ICO or a JSON sheet",
                refused->name, known ? known->unsupported : "the file is damaged, or its format");
}

/* `result` is the provider's, which the intake's own refusal overrules. */
static flip_result finish(intake *in, flip_result result, flip_error *err) {
    file *got = in->file;
    if (in->refusal == FLIP_E_MEMORY) result = fail(err, FLIP_E_MEMORY, "%s: out of memory", got->name);
    else if (in->refusal == FLIP_E_LIMIT)
        result = fail(err, FLIP_E_LIMIT, "%s: the file is past the limit of %s", got->name,
                      got->format == FORMAT_JSON ? "16 MB of JSON" : "1 GB");
    else if (in->refusal || (!result && got->format == FORMAT_OTHER)) result = explain_format(got, err);
    if (result) file_free(got);
    return result;
}

flip_result file_read(const flip_files *files, const char *name, file *out, flip_error *err) {
    *out = (file){.name = name};
    intake in = {.file = out};
    explain(err, "%s: cannot read the file", name); /* for a provider that gives no reason */
    return finish(&in, files->read(files->user, name, take, &in, err), err);
}

flip_result file_copy(span bytes, const char *name, file *out, flip_error *err) {
    *out = (file){.name = name};
    intake in = {.file = out};
    take(&in, bytes.data, bytes.size);
    return finish(&in, FLIP_OK, err);
}

void file_free(file *self) {
    free(self->data);
    *self = (file){0};
}
