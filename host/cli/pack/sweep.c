#include "cli/pack/sweep.h"

#include "support/path.h"
#include "support/report.h"
#include "support/wide.h"

#include <stdlib.h>
#include <string.h>

static bool is_definitions(const char *name) {
    static const char ENDING[] = ".d.lua";
    return strlen(name) >= strlen(ENDING) && !_stricmp(name + strlen(name) - strlen(ENDING), ENDING);
}

/* Passing a file over is no failure, but leaves the reason in `err`. */
static flip_result offer_file(cargo *load, const char *name, flip_error *err) {
    flip_file_kind kind = flip_kind_of(name);
    if (kind == FLIP_FILE_OTHER && (!path_has_extension(name, ".lua") || is_definitions(name)))
        return fail(err, FLIP_OK, "%s: not a script, a sheet or an image", name);
    flip_result result = (kind == FLIP_FILE_SHEET ? cargo_take_frames : cargo_take)(load, name, err);
    return unless_unfit(result);
}

static bool is_hidden(const WIN32_FIND_DATAW *entry) {
    return entry->cFileName[0] == L'.' || entry->dwFileAttributes & FILE_ATTRIBUTE_HIDDEN;
}

/* A folder that OneDrive keeps has a tag too, of another kind. Wine gives a link none. */
static bool is_link(const WIN32_FIND_DATAW *entry) {
    return entry->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           (!entry->dwReserved0 || IsReparseTagNameSurrogate(entry->dwReserved0));
}

static flip_result sweep(cargo *load, const char *place, const char *name, flip_error *err);

static flip_result sweep_matches(cargo *load, const char *place, const char *pattern, flip_error *err) {
    char *path = path_join(place, pattern);
    wchar_t *wide = path ? widen_path(path) : NULL;
    free(path);
    if (!wide) return fail_memory(err);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(wide, FindExInfoBasic, &entry, FindExSearchNameMatch, NULL, 0);
    bool denied = search == INVALID_HANDLE_VALUE && GetLastError() == ERROR_ACCESS_DENIED;
    flip_result result = denied ? fail_windows(err, pattern) : FLIP_OK;
    free(wide);
    if (search == INVALID_HANDLE_VALUE) return result;
    do {
        if (is_hidden(&entry) || (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY && is_link(&entry))) continue;
        char *leaf = narrow(entry.cFileName);
        char *name = leaf ? text_format("%.*s%s", (int)(path_leaf(pattern) - pattern), pattern, leaf) : NULL;
        if (!name) result = fail_memory(err);
        else if (_stricmp(name, "mods") != 0) result = sweep(load, place, name, err);
        free(name);
        free(leaf);
    } while (!result && FindNextFileW(search, &entry));
    FindClose(search);
    return result;
}

static flip_result sweep(cargo *load, const char *place, const char *name, flip_error *err) {
    if (strchr(path_leaf(name), '*')) return sweep_matches(load, place, name, err);
    char *path = path_join(place, name), *inside = *name ? text_format("%s/*", name) : text_format("*");
    path_kind kind = path ? path_kind_of(path) : PATH_ABSENT;
    flip_result result = FLIP_OK;
    if (!path || !inside) result = fail_memory(err);
    else if (kind == PATH_FOLDER) result = sweep_matches(load, place, inside, err);
    else if (kind == PATH_FILE) result = offer_file(load, name, err);
    free(inside);
    free(path);
    return result;
}

static flip_result sweep_places(cargo *load, int count, const char *name, flip_error *err) {
    flip_result result = FLIP_OK;
    for (int place = 0; place < count && !result; place++)
        result = sweep(load, load->files.places.items[place], name, err);
    return result;
}

flip_result sweep_project(cargo *load, flip_error *err) { return sweep_places(load, load->files.home + 1, "*", err); }

flip_result sweep_include(cargo *load, const char *name, flip_error *err) {
    size_t count_before = load->count;
    flip_error why = {"no script, sheet or image goes by that name"};
    flip_result result = FLIP_OK;
    if (!path_is_absolute(name)) result = sweep_places(load, load->files.places.count, name, &why);
    if (!result && load->count == count_before) {
        char *path = path_full(name), *from_home = path ? cargo_name_of(load, path) : NULL;
        result = from_home ? sweep(load, cargo_home(load), from_home, &why) : fail_memory(&why);
        free(from_home);
        free(path);
    }
    if (!result && load->count == count_before) result = FLIP_E_MISSING;
    return result ? fail(err, result, "--include %s: %s", name, why.message) : FLIP_OK;
}
