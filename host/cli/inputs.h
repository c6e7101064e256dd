/* The files that a command has read, so that it never writes over one under any of its names. */
#pragma once
#include "flipbook.h"
#include "support/list.h"

#include <windows.h>

enum { INPUT_BUCKETS = 509 };

/* Starts zeroed. Any thread. */
typedef struct inputs {
    SRWLOCK lock;
    byte_list identities[INPUT_BUCKETS];
    string_list expected[INPUT_BUCKETS]; /* by their last part */
    flip_files files;                    /* reading through it leads to inputs_add */
    bool incomplete;                     /* for lack of memory, so that every existing file must count */
} inputs;

void inputs_add(inputs *self, const char *path);
/* Notes the name of a frame that may never be read. The session's thread only, as is the next. */
void inputs_expect(inputs *self, const char *name);
bool inputs_contain(inputs *self, const char *path);
void inputs_free(inputs *self);
