/* The images of a folder, in natural order: 2 before 10. Case is ignored for ASCII letters. */
#pragma once
#include "flipbook.h"
#include "support/list.h"

/* Orders runs of digits by their value. Zero only for names that differ at most in case. */
int compare_names(const char *a, const char *b);
/* The paths of the images that `source` stands for. It is a folder, or has a `*` in its last part. An empty list is no
 * failure, but comes with a sentence in `err`. Free the list in any case. */
flip_result list_images(const flip_files *files, const char *source, string_list *out, flip_error *err);
