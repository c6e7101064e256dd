#include "cli/pack/mentions.h"

#include "cli/pack/literals.h"
#include "support/path.h"
#include "support/report.h"

#include <stdlib.h>
#include <string.h>

/* Longer text is prose, which Windows would not report as merely absent. */
enum { LONGEST_NAME = 250 };

/* A bare word, "." or "*.jpg" may be anything, and must not ship whatever happens to lie beside the script. */
static bool names_frames(literal found) {
    const char *text = found.text, *leaf = path_leaf(text);
    if (found.use == LITERAL_LOADED) return true;
    const char *extension = flip_kind_of(text) == FLIP_FILE_OTHER ? NULL : strrchr(text, '.');
    const char *first_letter = text + strspn(text, "*./\\");
    if (found.use == LITERAL_PIECE) return extension && !strchr(leaf, '*');
    return extension ? first_letter < extension : first_letter < leaf && *leaf && *leaf != '.';
}

/* Looks where `require` does. */
static flip_result take_module(cargo *load, const char *module, flip_error *err) {
    if (path_has_extension(module, ".lua") && !cargo_take(load, module, err)) return FLIP_OK;
    char *name = text_format("%s/init.lua", module);
    if (!name) return fail_memory(err);
    size_t length = strlen(module);
    for (size_t i = 0; i < length && path_leaf(module) == module; i++)
        if (name[i] == '.') name[i] = '/';
    char *plain = text_format("%.*s.lua", (int)length, name);
    flip_result result = plain ? cargo_take(load, plain, err) : fail_memory(err);
    if (result == FLIP_E_MISSING) result = cargo_take(load, name, err);
    free(plain);
    free(name);
    return unless_unfit(result);
}

static flip_result scan_script(cargo *load, const char *path, flip_error *err) {
    byte_list source = {0}, others = {0};
    flip_result result = flip_read_file(path, NULL, byte_list_add, &source, err);
    literal_scan scan = {.at = source.bytes};
    for (literal found; !result && source.size && literal_next(&scan, &found);) {
        if (!*found.text || strlen(found.text) > LONGEST_NAME) continue;
        if (found.use == LITERAL_REQUIRED) result = take_module(load, found.text, err);
        else if (names_frames(found)) result = unless_unfit(cargo_take_frames(load, found.text, err));
        if (found.use == LITERAL_OTHER && !byte_list_add(&others, &found, sizeof found)) result = fail_memory(err);
    }
    /* As in `require(scenes[i])` or `pcall(require, "extra")`. */
    for (size_t i = 0; scan.computes_modules && i < others.size / sizeof(literal) && !result; i++)
        result = take_module(load, ((const literal *)others.bytes)[i].text, err);
    free(others.bytes);
    free(source.bytes);
    return result;
}

flip_result take_mentions(cargo *load, flip_error *err) {
    string_list scanned = {0};
    flip_result result = FLIP_OK;
    for (size_t i = 0; i < load->count && !result; i++) {
        const char *path = load->items[i].path;
        bool wanted = path_has_extension(path, ".lua");
        for (int j = 0; j < scanned.count && wanted; j++) wanted = strcmp(scanned.items[j], path) != 0;
        if (wanted)
            result = string_list_add(&scanned, text_copy(path)) ? scan_script(load, path, err) : fail_memory(err);
    }
    string_list_free(&scanned);
    return result;
}
