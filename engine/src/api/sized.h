/* Structs that start with their size, from hosts built against any version of the header. */
#pragma once
#include "flipbook.h"

/* Copies what both sides know over zeroes. `theirs` may be NULL. */
flip_result sized_read(void *ours, size_t size, const void *theirs, const char *name, flip_error *err);
/* Fills all of `theirs` but its size. */
flip_result sized_write(const void *ours, size_t size, void *theirs, const char *name, flip_error *err);
