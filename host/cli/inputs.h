/* The files that a command has read, so that it never writes over one under any of its names. */
#pragma once
#include "support/list.h"

#include <windows.h>

/* Starts zeroed. Any thread. */
typedef struct inputs {
    SRWLOCK lock;
    byte_list identities;
    bool incomplete; /* for lack of memory, so that every existing file must count */
} inputs;

void inputs_add(inputs *self, const char *path);
bool inputs_contain(inputs *self, const char *path);
void inputs_free(inputs *self);
