#include "api/sized.h"

#include "support/report.h"

#include <string.h>

enum { LARGEST_STRUCT = 4096 };

static flip_result their_size(const void *theirs, const char *name, uint32_t *size, flip_error *err) {
    if (!theirs) return fail(err, FLIP_E_ARG, "the %s is NULL", name);
    memcpy(size, theirs, sizeof *size);
    if (*size < sizeof *size || *size > LARGEST_STRUCT || *size % sizeof *size)
        return fail(err, FLIP_E_ARG, "the size field of the %s must be sizeof(%s)", name, name);
    return FLIP_OK;
}

flip_result sized_read(void *ours, size_t size, const void *theirs, const char *name, flip_error *err) {
    memset(ours, 0, size);
    uint32_t given = 0;
    flip_result result = theirs ? their_size(theirs, name, &given, err) : FLIP_OK;
    if (result || !theirs) return result;
    for (size_t i = size; i < given; i++)
        if (((const char *)theirs)[i])
            return fail(err, FLIP_E_ARG, "the %s sets a field that Flipbook " FLIP_VERSION " does not have", name);
    memcpy(ours, theirs, given < size ? given : size);
    return FLIP_OK;
}

flip_result sized_write(const void *ours, size_t size, void *theirs, const char *name, flip_error *err) {
    uint32_t given = 0;
    flip_result result = their_size(theirs, name, &given, err);
    if (result) return result;
    if (given > size) memset(theirs, 0, given);
    memcpy(theirs, ours, given < size ? given : size);
    memcpy(theirs, &given, sizeof given);
    return FLIP_OK;
}
