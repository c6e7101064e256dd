/* The strings that are written out in Lua source, with what stands around them. */
#pragma once
#include <stdbool.h>

typedef enum literal_use {
    LITERAL_OTHER,
    LITERAL_PIECE,  /* beside `..` */
    LITERAL_LOADED, /* after `load` or `frames =` */
    LITERAL_REQUIRED
} literal_use;

typedef struct literal {
    const char *text; /* only escaped quotes and backslashes are undone */
    literal_use use;
} literal;

/* Starts zeroed, but for `at`: the source, which the scan overwrites. */
typedef struct literal_scan {
    char *at;
    literal_use coming;
    bool computes_modules; /* a `require` so far was given something other than a literal */
} literal_scan;

/* False at the end. The text lasts as long as the source. */
bool literal_next(literal_scan *scan, literal *out);
