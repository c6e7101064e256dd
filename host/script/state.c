/* The script's `state`: values from the command line, and those of the version before a reload. */
#include "script/parts.h"

#include <string.h>

enum { DEEPEST = 1000 };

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

/* The old state is only read, by calls that cannot raise. */
typedef struct copier {
    lua_State *from, *to;
    int copies; /* in `to`: each table copied so far, by its old address */
    int depth;
} copier;

static void copy_table(copier *self);

/* Pushes a copy of an old value. False, pushing nothing, if it is not plain data. */
static bool copy_value(copier *self, int index) {
    lua_State *from = self->from, *to = self->to;
    size_t length;
    switch (lua_type(from, index)) {
    case LUA_TBOOLEAN: lua_pushboolean(to, lua_toboolean(from, index)); return true;
    case LUA_TNUMBER:
        if (lua_isinteger(from, index)) lua_pushinteger(to, lua_tointeger(from, index));
        else lua_pushnumber(to, lua_tonumber(from, index));
        return true;
    case LUA_TSTRING: {
        const char *text = lua_tolstring(from, index, &length);
        lua_pushlstring(to, text, length);
        return true;
    }
    case LUA_TTABLE:
        if (lua_rawgetp(to, self->copies, lua_topointer(from, index))) return true;
        lua_pop(to, 1);
        lua_newtable(to);
        lua_pushvalue(from, index);
        copy_table(self);
        lua_pop(from, 1);
        return true;
    default: return false;
    }
}

/* Gives the kept table at the top the named keys and the metatable that only the script's own, below it, has. */
static void add_new_keys(lua_State *L, int seen, int depth) {
    int kept = lua_gettop(L), own = kept - 1;
    if (!lua_istable(L, kept) || !lua_istable(L, own) || depth > DEEPEST) return;
    luaL_checkstack(L, 8, "state");
    bool visited = lua_rawgetp(L, seen, lua_topointer(L, kept));
    lua_pop(L, 1);
    if (visited) return;
    lua_pushboolean(L, true);
    lua_rawsetp(L, seen, lua_topointer(L, kept));
    if (lua_getmetatable(L, own)) lua_setmetatable(L, kept);
    for (lua_pushnil(L); lua_next(L, own); lua_settop(L, kept + 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) continue;
        lua_pushvalue(L, -2);
        if (lua_rawget(L, kept)) {
            add_new_keys(L, seen, depth + 1);
        } else {
            lua_copy(L, -3, -1);
            lua_insert(L, -2);
            lua_rawset(L, kept);
        }
    }
}

/* From the old table at the top of one stack to the new table at the top of the other. */
static void copy_table(copier *self) {
    lua_State *from = self->from, *to = self->to;
    if (++self->depth > DEEPEST || !lua_checkstack(from, 4) || !lua_checkstack(to, 8))
        luaL_error(to, "state: nested too deeply to carry over; F5 restarts without it");
    int table = lua_gettop(to);
    lua_pushvalue(to, table);
    lua_rawsetp(to, self->copies, lua_topointer(from, -1));
    for (lua_pushnil(from); lua_next(from, -2); lua_pop(from, 1)) {
        guard_check(to);
        if (copy_value(self, -2) && copy_value(self, -1)) lua_rawset(to, table);
        lua_settop(to, table);
    }
    self->depth--;
}

void state_take_over(lua_State *L, lua_State *previous) {
    lua_newtable(L);
    copier copying = {.from = previous, .to = L, .copies = lua_gettop(L)};
    lua_newtable(L);
    int seen = lua_gettop(L);
    lua_settop(previous, 0);
    push_slot(previous, SLOT_STATE);

    /* The script may hold its own state table, so that one stays, and its first values move aside. */
    lua_newtable(L);
    push_slot(L, SLOT_STATE);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -5);
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, -4);
    }
    copy_table(&copying);
    add_new_keys(L, seen, 0);
}
