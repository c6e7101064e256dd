/* Paths. Functions that return `char *` give a new string to free, or NULL for lack of memory. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

static inline bool is_separator(char letter) { return letter == '/' || letter == '\\'; }
/* Lowers only ASCII letters, whatever the host's locale. */
static inline int fold_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

bool path_is_absolute(const char *path);
/* The part after the last separator. */
const char *path_leaf(const char *path);
/* `extension` has its dot, and is in lower case. */
bool path_has_extension(const char *path, const char *extension);

/* ---- These ask Windows ---- */

/* Absolute, with backslashes, no `.` or `..`, and no separator at the end but a root's. */
char *path_full(const char *path);
/* path_full of `name`, taken from `folder` unless it is absolute. */
char *path_join(const char *folder, const char *name);
/* Of a full path. A root is its own parent. */
char *path_parent(const char *path);
/* The path of this program. */
char *path_of_program(void);
/* Both are full. True if `path` is `place` or lies in it, whatever the case of their letters. */
bool path_is_within(const char *path, const char *place);

typedef enum path_kind { PATH_ABSENT, PATH_FILE, PATH_FOLDER } path_kind;
path_kind path_kind_of(const char *path);
