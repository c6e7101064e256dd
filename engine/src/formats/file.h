/* A file in memory, and what its content says that it is. */
#pragma once
#include "formats/bytes.h"
#include "support/report.h"

enum { FILE_MAX_BYTES = 1 << 30, FILE_MAX_JSON_BYTES = 16 << 20 };

typedef enum file_format {
    FORMAT_OTHER,
    FORMAT_BMP,
    FORMAT_PNG,
    FORMAT_JPEG,
    FORMAT_TIFF,
    FORMAT_ICO,
    FORMAT_GIF,
    FORMAT_JSON
} file_format;

typedef struct file {
    const char *name; /* borrowed */
    uint8_t *data;
    size_t size;
    file_format format; /* never FORMAT_OTHER */
} file;

file_format format_of(span bytes);

/* These refuse an unsupported format, or a file past the limits, without taking in the rest of it. */
flip_result file_read(const flip_files *files, const char *name, file *out, flip_error *err);
flip_result file_copy(span bytes, const char *name, file *out, flip_error *err);
/* Accepts a zeroed file. */
void file_free(file *self);

static inline span file_bytes(const file *self) { return (span){self->data, self->size}; }

static inline flip_result file_cut_short(const char *name, flip_error *err) {
    return fail(err, FLIP_E_FORMAT, "%s: the file is cut short", name);
}

static inline flip_result file_damaged(const char *name, const char *how, flip_error *err) {
    return fail(err, FLIP_E_FORMAT, "%s: the file is damaged: %s", name, how);
}
