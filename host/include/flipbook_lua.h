/* flipbook_lua.dll: a moddable, reloading, sandboxed script in one call. MIT licence.
 *
 * That DLL holds the engine too, and exports all of flipbook.h, so a host links it in place of flipbook.dll. Send the
 * script a `message` event with flip_post, read its error with flip_get_error, and end it with flip_destroy. */
#ifndef FLIPBOOK_LUA_H
#define FLIPBOOK_LUA_H

#include "flipbook.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As flip_show, for a .lua script, a folder with a main.lua, or a file with no script. Returns NULL if the source does
 * not load; a later error goes on a panel until the next good save. Since 0.1. */
FLIP_API flip_engine *flip_lua_show(const char *source, void *parent, flip_error *err);

#ifdef __cplusplus
}
#endif
#endif
