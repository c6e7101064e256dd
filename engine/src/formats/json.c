#include "formats/json.h"

#include <errno.h>
#include <math.h>

static int line_at(const file *source, size_t offset) {
    int line = 1;
    for (size_t at = 0; at < offset; at++) line += source->data[at] == '\n';
    return line;
}

/* cJSON recurses for each level and allocates for each value, so both are counted first. It also misplaces the
 * commonest slip, a trailing comma. */
static flip_result survey(const file *source, flip_error *err) {
    int depth = 0, values = 0;
    bool quoted = false;
    for (size_t at = 0, last = 0; at < source->size; at++) {
        uint8_t letter = source->data[at];
        if (!quoted && (letter == '}' || letter == ']') && source->data[last] == ',')
            return fail(err, FLIP_E_FORMAT, "%s:%d: JSON allows no comma before %c", source->name,
                        line_at(source, last), letter);
        if (letter > ' ') last = at;
        if (letter == '"') quoted = !quoted;
        else if (quoted) at += letter == '\\';
        else if (letter == '{' || letter == '[') depth++, values++;
        else if (letter == '}' || letter == ']') depth--;
        else if (letter == ',') values++;
        if (depth > JSON_MAX_DEPTH || values > JSON_MAX_VALUES)
            return fail(err, FLIP_E_LIMIT, "%s: the JSON is past the limit of %s", source->name,
                        depth > JSON_MAX_DEPTH ? "64 levels" : "2,000,000 values");
    }
    return FLIP_OK;
}

flip_result json_parse(const file *source, cJSON **out, flip_error *err) {
    *out = NULL;
    flip_result result = survey(source, err);
    if (result) return result;
    /* The place of an error comes through `stop`: cJSON's own record of it is shared by all threads. */
    const char *text = (const char *)source->data, *end = text + source->size, *stop = text;
    errno = 0;
    cJSON *root = cJSON_ParseWithLengthOpts(text, source->size, &stop, false);
    if (!root && errno == ENOMEM) return fail_memory(err);
    while (root && stop < end && (uint8_t)*stop <= ' ') stop++;
    if (root && stop == end) {
        *out = root;
        return FLIP_OK;
    }
    cJSON_Delete(root);
    return fail(err, FLIP_E_FORMAT, "%s:%d: the JSON is %s", source->name, line_at(source, (size_t)(stop - text)),
                end - stop <= 1 ? "cut short or damaged" : "not valid here");
}

const char *json_text(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(json_get(object, key));
    return text ? text : "";
}

bool json_int(const cJSON *object, const char *key, int *out) {
    double value = cJSON_GetNumberValue(json_get(object, key));
    if (!(fabs(value) <= 1e9)) return false;
    *out = (int)floor(value);
    return true;
}
