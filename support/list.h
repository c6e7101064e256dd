/* Growing runs of strings and of bytes. Both start zeroed. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct string_list {
    char **items; /* ends with NULL, once there are any */
    int count, capacity;
} string_list;

/* Takes `item`, also on failure. False if it is NULL, or for lack of memory. */
bool string_list_add(string_list *self, char *item);
void string_list_free(string_list *self);

typedef struct byte_list {
    char *bytes; /* followed by a zero byte, once there are any */
    size_t size, capacity;
    size_t limit; /* 0: none */
} byte_list;

/* A flip_sink with a byte_list for its context. */
bool byte_list_add(void *list, const void *bytes, size_t size);
