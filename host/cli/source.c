#include "cli/source.h"

#include "support/path.h"
#include "support/report.h"

#include <stdlib.h>

static bool is_file(const char *source, const char *ending) {
    char *path = text_format("%s%s", source, ending);
    bool found = path && path_kind_of(path) == PATH_FILE;
    free(path);
    return found;
}

bool source_is_script(const char *source) { return path_has_extension(source, ".lua") || is_file(source, "/main.lua"); }

typedef struct contents {
    char *script; /* the first that was seen */
    bool has_images;
} contents;

static bool note_file(void *context, const void *bytes, size_t size) {
    contents *seen = context;
    char *name = text_format("%.*s", (int)size, (const char *)bytes);
    if (!name) return false;
    seen->has_images |= flip_kind_of(name) == FLIP_FILE_IMAGE;
    if (!seen->script && path_has_extension(name, ".lua")) seen->script = name;
    else free(name);
    return !seen->has_images;
}

flip_result source_check(const char *source, flip_error *err) {
    static const char ADDED[] = "Notepad adds .txt unless the name is in quotes";
    if (path_kind_of(source) == PATH_ABSENT && is_file(source, ".txt"))
        return fail(err, FLIP_E_MISSING, "%s: no such file, but there is %s.txt; rename it (%s)", source, source,
                    ADDED);
    if (source_is_script(source)) return FLIP_OK;
    if (is_file(source, "/main.lua.txt"))
        return fail(err, FLIP_E_MISSING, "%s: has no main.lua, but a main.lua.txt; rename it (%s)", source, ADDED);
    contents seen = {0};
    flip_result result = FLIP_OK;
    if (!flip_list_folder(source, NULL, note_file, &seen, NULL) && seen.script && !seen.has_images)
        result =
            fail(err, FLIP_E_MISSING, "%s: has no main.lua; name one of its scripts, such as %s", source, seen.script);
    free(seen.script);
    return result;
}

flip_result source_try(const char *source, flip_error *err) {
    flip_result result = source_check(source, err);
    if (result || source_is_script(source)) return result;
    flip_engine *engine = NULL;
    flip_clip clip;
    result = flip_create(&(flip_desc){.size = sizeof(flip_desc), .flags = FLIP_HEADLESS}, &engine, err);
    if (!result) result = flip_clip_load(engine, source, NULL, &clip, err);
    flip_destroy(engine);
    return result;
}

flip_result source_find_tag(const session *playing, const char *name, flip_clip *out, flip_error *err) {
    flip_engine *engine = session_engine(playing);
    flip_clip whole = session_fixed_frames(playing);
    flip_result result = flip_clip_tag(engine, whole, name, out, err);
    flip_clip_info info = {.size = sizeof info};
    if (result != FLIP_E_MISSING || flip_clip_get_info(engine, whole, &info, NULL)) return result;
    explain(err, "%s: has no tag '%s'; %s", session_name(playing), name,
            info.tag_count ? "its tags are" : "it has no tags");
    for (int i = 0; i < info.tag_count; i++) {
        flip_error earlier = *err;
        explain(err, "%s '%s'", earlier.message, info.tags[i].name);
    }
    return result;
}
