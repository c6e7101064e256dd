/* The script's `state`: values from the command line, and those of the version before a reload.
 *
 * A table that the script declared in `state` is known by the keys that led to it, and is refilled in place, because
 * the script may hold it elsewhere too. A table that was made later is copied. */
#include "script/parts.h"

#include <string.h>

enum { LONGEST_SHARED_STRING = 40 }; /* Lua keeps one copy of each shorter one by itself */

/* A number or a boolean where it reads as one, unless the script's own value is a string. */
static void push_setting(lua_State *L, const char *text, int own_type) {
    bool typed = own_type != LUA_TSTRING;
    if (typed && (!strcmp(text, "true") || !strcmp(text, "false"))) lua_pushboolean(L, *text == 't');
    else if (!typed || !lua_stringtonumber(L, text)) lua_pushstring(L, text);
}

void state_apply_settings(lua_State *L) {
    push_slot(L, SLOT_STATE);
    for (const char *const *setting = script_of(L)->host->settings; setting && *setting; setting++) {
        size_t key_length = strcspn(*setting, "=");
        lua_pushlstring(L, *setting, key_length);
        lua_pushvalue(L, -1);
        int own_type = lua_rawget(L, -3);
        lua_pop(L, 1);
        push_setting(L, *setting + key_length + 1, own_type);
        lua_rawset(L, -3);
    }
}

/* A hash of the keys that lead to a table. */
static lua_Integer extend_route(lua_State *L, lua_Integer route, int key) {
    lua_Integer number = lua_isinteger(L, key) ? lua_tointeger(L, key) : 0;
    size_t size = sizeof number;
    const char *bytes = lua_type(L, key) == LUA_TSTRING ? lua_tolstring(L, key, &size) : (const char *)&number;
    uint64_t hash = (uint64_t)route * 31 + size;
    for (size_t i = 0; i < size; i++) hash = (hash ^ (uint8_t)bytes[i]) * 0x100000001B3;
    return (lua_Integer)hash;
}

void state_note_declared(lua_State *L) {
    int routes = lua_gettop(L) + 1, queue = routes + 1, table = routes + 2, key = routes + 3, value = routes + 4;
    push_slot(L, SLOT_DECLARED);
    lua_newtable(L);
    push_slot(L, SLOT_STATE);
    lua_rawseti(L, queue, 1);
    for (lua_Integer next = 1, count = 1; next <= count; next++, lua_settop(L, queue)) {
        lua_rawgeti(L, queue, next);
        lua_rawgetp(L, routes, lua_topointer(L, table));
        lua_Integer route = lua_tointeger(L, -1); /* 0 for `state` itself */
        lua_pop(L, 1);
        for (lua_pushnil(L); lua_next(L, table); lua_settop(L, key)) {
            guard_check(L);
            if (!lua_istable(L, value) || !(lua_isinteger(L, key) || lua_type(L, key) == LUA_TSTRING)) continue;
            lua_Integer onward = extend_route(L, route, key);
            lua_pushvalue(L, value);
            lua_rawseti(L, routes, onward);
            if (lua_rawgetp(L, routes, lua_topointer(L, value))) continue;
            lua_pushinteger(L, onward);
            lua_rawsetp(L, routes, lua_topointer(L, value));
            lua_pushvalue(L, value);
            lua_rawseti(L, queue, ++count);
        }
    }
    lua_settop(L, routes - 1);
}

/* The old state is only read, by calls that cannot raise. Its stack holds its routes, the tables that are yet to be
 * copied, and on top the table being copied with a key and a value. */
typedef struct copier {
    lua_State *from, *to;
    int routes; /* in `to` */
    int copies; /* in `to`: what stands for each old address, and each declared table that is taken */
} copier;

enum { OLD_ROUTES = 1, OLD_TABLE = -3, OLD_KEY = -2, OLD_VALUE = -1 };

/* Pushes the table that the new script declares where the old one declared this, else an empty one. */
static void push_counterpart(const copier *self, const void *old) {
    lua_State *to = self->to;
    bool declared = lua_rawgetp(self->from, OLD_ROUTES, old);
    lua_Integer route = lua_tointeger(self->from, -1);
    lua_pop(self->from, 1);
    int top = lua_gettop(to);
    if (declared && lua_rawgeti(to, self->routes, route) && !lua_rawgetp(to, self->copies, lua_topointer(to, -1))) {
        lua_pushboolean(to, true);
        lua_rawsetp(to, self->copies, lua_topointer(to, top + 1));
        lua_settop(to, top + 1);
        return;
    }
    lua_settop(to, top);
    lua_newtable(to);
}

/* Pushes a copy of the old key or value. False if that is not plain data. */
static bool copy_value(const copier *self, int index) {
    lua_State *from = self->from, *to = self->to;
    int type = lua_type(from, index);
    size_t length = 0;
    const char *text = type == LUA_TSTRING ? lua_tolstring(from, index, &length) : NULL;
    const void *address = lua_topointer(from, index);
    bool shared = type == LUA_TTABLE || length > LONGEST_SHARED_STRING;
    if (shared && lua_rawgetp(to, self->copies, address)) return true;
    if (shared) lua_pop(to, 1);

    if (type == LUA_TBOOLEAN) lua_pushboolean(to, lua_toboolean(from, index));
    else if (lua_isinteger(from, index)) lua_pushinteger(to, lua_tointeger(from, index));
    else if (type == LUA_TNUMBER) lua_pushnumber(to, lua_tonumber(from, index));
    else if (text) lua_pushlstring(to, text, length);
    else if (type == LUA_TTABLE) push_counterpart(self, address);
    else return false;

    if (shared) lua_pushvalue(to, -1), lua_rawsetp(to, self->copies, address);
    if (type == LUA_TTABLE) lua_pushvalue(from, index), lua_insert(from, OLD_TABLE - 1);
    return true;
}

/* A declared list may have grown shorter. Named keys stay, since they may be new. */
static void remove_lost_items(const copier *self, int target) {
    lua_State *to = self->to;
    for (lua_pushnil(to); lua_next(to, target); lua_pop(to, 1)) {
        if (!lua_isinteger(to, -2)) continue;
        bool lost = !lua_rawgeti(self->from, -1, lua_tointeger(to, -2));
        lua_pop(self->from, 1);
        if (lost) lua_pushnil(to), lua_rawseti(to, target, lua_tointeger(to, -3));
    }
}

void state_take_over(lua_State *L, lua_State *previous) {
    push_slot(L, SLOT_DECLARED);
    lua_newtable(L);
    copier copying = {.from = previous, .to = L, .routes = lua_gettop(L) - 1, .copies = lua_gettop(L)};
    lua_settop(previous, 0);
    push_slot(previous, SLOT_DECLARED);
    push_slot(previous, SLOT_STATE);
    push_slot(L, SLOT_STATE);
    lua_rawsetp(L, copying.copies, lua_topointer(previous, -1));

    for (int target = copying.copies + 1; lua_gettop(previous) > OLD_ROUTES; lua_pop(previous, 1), lua_pop(L, 1)) {
        lua_rawgetp(L, copying.copies, lua_topointer(previous, -1));
        remove_lost_items(&copying, target);
        for (lua_pushnil(previous); lua_next(previous, -2); lua_pop(previous, 1), lua_settop(L, target)) {
            guard_check(L);
            if (!lua_checkstack(previous, 8)) luaL_error(L, "state: too large to carry over; F5 restarts without it");
            if (copy_value(&copying, OLD_KEY) && copy_value(&copying, OLD_VALUE)) lua_rawset(L, target);
        }
    }
}
