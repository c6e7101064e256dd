/* File names: their parts, their natural order, and the images of a folder. Case is ignored for ASCII letters. */
#pragma once
#include "flipbook.h"

typedef struct name_list {
    char **names;
    int count, capacity;
    size_t bytes; /* the memory that it holds */
} name_list;

/* What follows the last slash of either kind. */
const char *base_name(const char *path);
/* A new string of `length` bytes of `head`, then `tail`. NULL for lack of memory. */
char *join_text(const char *head, size_t length, const char *tail);
/* Orders runs of digits by their value: 2 before 10. Zero only for names that differ at most in case. */
int compare_names(const char *a, const char *b);

/* Takes `name`, which is NULL for lack of memory, also when it fails. */
flip_result name_list_add(name_list *list, char *name);
void name_list_free(name_list *list);
/* The paths of the images that `source` stands for, in natural order. It is a folder, or has a `*` in its last part.
 * An empty list is no failure, but comes with a sentence in `err`. Free the list in any case. */
flip_result list_images(const flip_files *files, const char *source, name_list *out, flip_error *err);
