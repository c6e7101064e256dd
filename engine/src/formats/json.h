/* JSON through cJSON, with limits and with messages that give a line. */
#pragma once
#include "formats/file.h"

#include <cJSON.h>

enum { JSON_MAX_DEPTH = 64, JSON_MAX_VALUES = 2000000 };

/* Free *out with cJSON_Delete. */
flip_result json_parse(const file *source, cJSON **out, flip_error *err);

/* Each accepts NULL or a value of the wrong type for `object`, and then finds nothing. */
static inline const cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* "" if there is no such string. */
const char *json_text(const cJSON *object, const char *key);
/* Rounded down. False if there is no such number, or it is beyond a billion either way. */
bool json_int(const cJSON *object, const char *key, int *out);
