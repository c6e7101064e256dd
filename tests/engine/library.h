/* Either DLL, by LoadLibrary and GetProcAddress alone. */
#pragma once
#include "flipbook.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

typedef struct library {
    HMODULE module;
    flip_engine *(*show)(const char *source, void *parent, flip_error *err); /* flip_lua_show, if it has that */
    void (*destroy)(flip_engine *engine);
    flip_result (*get_status)(flip_engine *engine, flip_status *status, flip_error *err);
    flip_result (*post)(flip_engine *engine, const char *text, flip_error *err);
    bool (*get_error)(flip_engine *engine, flip_error *err);
    flip_result (*set_interval)(flip_engine *engine, double interval, flip_error *err);
} library;

static inline void look_up(HMODULE module, const char *name, void *pointer) {
    FARPROC found = GetProcAddress(module, name);
    if (!found) fprintf(stderr, "cannot find %s\n", name), exit(1);
    memcpy(pointer, &found, sizeof found);
}

static inline library open_library(const char *name) {
    library dll = {.module = LoadLibraryA(name)};
    look_up(dll.module, strstr(name, "_lua") ? "flip_lua_show" : "flip_show", &dll.show);
    look_up(dll.module, "flip_destroy", &dll.destroy);
    look_up(dll.module, "flip_get_status", &dll.get_status);
    look_up(dll.module, "flip_post", &dll.post);
    look_up(dll.module, "flip_get_error", &dll.get_error);
    look_up(dll.module, "flip_set_interval", &dll.set_interval);
    return dll;
}

static inline flip_status library_status(const library *dll, flip_engine *engine) {
    flip_status status = {.size = sizeof status};
    dll->get_status(engine, &status, NULL);
    return status;
}
