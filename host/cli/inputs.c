#include "cli/inputs.h"

#include "support/path.h"
#include "support/report.h"
#include "support/wide.h"

#include <stdlib.h>
#include <string.h>

typedef struct identity {
    DWORD volume, high, low;
} identity;

static bool identify(const char *path, identity *out) {
    wchar_t *wide = widen_path(path);
    HANDLE file = wide ? CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                     OPEN_EXISTING, 0, NULL)
                       : INVALID_HANDLE_VALUE;
    free(wide);
    if (file == INVALID_HANDLE_VALUE) return false;
    BY_HANDLE_FILE_INFORMATION facts = {0};
    GetFileInformationByHandle(file, &facts);
    CloseHandle(file);
    *out = (identity){facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow};
    return true;
}

static byte_list *identities_like(inputs *self, const identity *file) {
    return &self->identities[file->low % INPUT_BUCKETS];
}

static string_list *names_like(inputs *self, const char *path) {
    unsigned hash = 0;
    for (const char *letter = path_leaf(path); *letter; letter++) hash = hash * 31 + fold_case(*letter);
    return &self->expected[hash % INPUT_BUCKETS];
}

static bool holds(inputs *self, const identity *file) {
    const byte_list *known = identities_like(self, file);
    for (size_t at = 0; at < known->size; at += sizeof *file)
        if (!memcmp(known->bytes + at, file, sizeof *file)) return true;
    return false;
}

void inputs_add(inputs *self, const char *path) {
    identity file;
    if (!identify(path, &file)) return;
    AcquireSRWLockExclusive(&self->lock);
    if (!holds(self, &file) && !byte_list_add(identities_like(self, &file), &file, sizeof file))
        self->incomplete = true;
    ReleaseSRWLockExclusive(&self->lock);
}

void inputs_expect(inputs *self, const char *name) {
    if (!string_list_add(names_like(self, name), text_copy(name))) self->incomplete = true;
}

static bool ignore(void *context, const void *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return true;
}

/* Only reading tells which file a name stands for. */
static void read_namesakes(inputs *self, const char *path) {
    const string_list *names = names_like(self, path);
    for (int i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if (!_stricmp(path_leaf(name), path_leaf(path))) self->files.read(self->files.user, name, ignore, NULL, NULL);
    }
}

bool inputs_contain(inputs *self, const char *path) {
    identity file;
    if (!identify(path, &file)) return false;
    read_namesakes(self, path);
    AcquireSRWLockShared(&self->lock);
    bool found = self->incomplete || holds(self, &file);
    ReleaseSRWLockShared(&self->lock);
    return found;
}

void inputs_free(inputs *self) {
    for (int i = 0; i < INPUT_BUCKETS; i++) {
        free(self->identities[i].bytes);
        string_list_free(&self->expected[i]);
    }
}
