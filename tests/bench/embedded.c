/* embedded KIND DLL SOURCE COUNT: a host for the embedding benchmark.
 *
 *   blocked   plays in a window at 100, 100, prints "blocked", and then does not pump for COUNT ms
 *   children  plays in COUNT child windows for 10 s, and prints the ticks run and dropped
 *   splashes  the same, in top-level windows
 *   rounds    loads, shows, destroys and unloads COUNT times, in a child and a splash by turns
 *
 * All play at 30 pictures a second. */
#include "engine/census.h"
#include "engine/library.h"

#include <stdlib.h>

enum { SIDE = 160, COLUMNS = 10, MOST_ENGINES = 100, WARM_UP_MS = 2000, MEASURED_MS = 10000 };

static void pump_for(DWORD time) {
    ULONGLONG end = GetTickCount64() + time;
    do {
        for (MSG message; PeekMessageW(&message, NULL, 0, 0, PM_REMOVE);) DispatchMessageW(&message);
        MsgWaitForMultipleObjects(0, NULL, FALSE, min(time, 100), QS_ALLINPUT);
    } while (GetTickCount64() < end);
}

static HWND make_window(HWND parent, int x, int y, int width, int height) {
    DWORD style = WS_VISIBLE | WS_CLIPCHILDREN | (parent ? WS_CHILD : WS_POPUP);
    return CreateWindowW(L"STATIC", L"", style, x, y, width, height, parent, NULL, NULL, NULL);
}

static flip_engine *show(const library *dll, const char *source, HWND parent) {
    flip_error err;
    flip_engine *engine = dll->show(source, parent, &err);
    if (!engine) fprintf(stderr, "%s\n", err.message), exit(1);
    dll->set_interval(engine, 1000.0 / 30, NULL);
    return engine;
}

static void blocked(library dll, const char *source, int time) {
    show(&dll, source, make_window(NULL, 100, 100, SIDE, SIDE));
    pump_for(WARM_UP_MS);
    puts("blocked");
    fflush(stdout);
    Sleep(time);
}

static void crowd(library dll, const char *source, int count, bool top_level) {
    void (*move)(flip_engine *, int32_t, int32_t) = NULL;
    look_up(dll.module, "flip_move_window", &move);
    flip_engine *engines[MOST_ENGINES];
    HWND board = top_level ? NULL : make_window(NULL, 0, 0, COLUMNS * SIDE, (count + COLUMNS - 1) / COLUMNS * SIDE);
    for (int i = 0; i < count; i++) {
        int x = i % COLUMNS * SIDE, y = i / COLUMNS * SIDE;
        engines[i] = show(&dll, source, board ? make_window(board, x, y, SIDE, SIDE) : NULL);
        move(engines[i], x, y);
    }
    long long run = 0, dropped = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        pump_for(sign < 0 ? WARM_UP_MS : MEASURED_MS);
        for (int i = 0; i < count; i++) {
            flip_status status = library_status(&dll, engines[i]);
            run += sign * status.count;
            dropped += sign * status.dropped;
        }
    }
    printf("%lld %lld\n", run, dropped);
}

static void rounds(const char *name, const char *source, int count) {
    HWND parent = make_window(NULL, 100, 100, SIDE, SIDE);
    for (int round = 1; round <= count; round++) {
        library dll = open_library(name);
        flip_engine *engine = show(&dll, source, round % 2 ? parent : NULL);
        while (!library_status(&dll, engine).painted) pump_for(1);
        dll.destroy(engine);
        FreeLibrary(dll.module);
        if (GetModuleHandleA(name)) fputs("the DLL did not unload\n", stderr), exit(1);
        char when[32];
        snprintf(when, sizeof when, "after %d rounds", round);
        if (round == count / 10 || round % (count / 2) == 0) print_census(when, take_census());
    }
}

int main(int count, char **arguments) {
    int number = count == 5 ? atoi(arguments[4]) : 0;
    if (number < 2) return 2;
    const char *kind = arguments[1], *name = arguments[2], *source = arguments[3];
    if (!strcmp(kind, "rounds")) rounds(name, source, number);
    else if (!strcmp(kind, "blocked")) blocked(open_library(name), source, number);
    else crowd(open_library(name), source, min(number, MOST_ENGINES), !strcmp(kind, "splashes"));
    return 0;
}
