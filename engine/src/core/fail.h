#pragma once
#include "flipbook.h"

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
void explain(flip_error *err, const char *format, ...);

/* Writes the sentence to `err`, which may be NULL, and yields `code`. A macro, so that analysers see the result. */
#define fail(err, code, ...) (explain(err, __VA_ARGS__), (code))
#define fail_memory(err) fail(err, FLIP_E_MEMORY, "out of memory")
