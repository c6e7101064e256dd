#include "win32/screen.h"

#include "win32/system.h"

/* The DPI functions came with Windows 10 1607. */
static any_function user_function(const char *name) {
    return (any_function)GetProcAddress(GetModuleHandleW(L"user32.dll"), name);
}

static HANDLE set_mode(HANDLE mode) {
    HANDLE(WINAPI * set)(HANDLE) = (HANDLE(WINAPI *)(HANDLE))user_function("SetThreadDpiAwarenessContext");
    return set && mode ? set(mode) : NULL;
}

HANDLE screen_use_real_pixels(void) {
    HANDLE previous = set_mode(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2);
    return previous ? previous : set_mode(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE);
}

HANDLE screen_use_pixels_of(HWND window) {
    HANDLE(WINAPI * get)(HWND) = (HANDLE(WINAPI *)(HWND))user_function("GetWindowDpiAwarenessContext");
    return get ? set_mode(get(window)) : NULL;
}

void screen_restore(HANDLE mode) { set_mode(mode); }

int screen_dpi(HWND window) {
    UINT(WINAPI * get)(HWND) = (UINT(WINAPI *)(HWND))user_function("GetDpiForWindow");
    UINT dpi = get ? get(window) : 0;
    return dpi ? (int)dpi : USER_DEFAULT_SCREEN_DPI;
}

static MONITORINFO find_monitor(HWND window, POINT point) {
    MONITORINFO monitor = {.cbSize = sizeof monitor};
    HANDLE mode = screen_use_real_pixels();
    DWORD nearest = MONITOR_DEFAULTTONEAREST;
    GetMonitorInfoW(window ? MonitorFromWindow(window, nearest) : MonitorFromPoint(point, nearest), &monitor);
    screen_restore(mode);
    return monitor;
}

MONITORINFO screen_monitor(HWND window) { return find_monitor(window, (POINT){0, 0}); }
MONITORINFO screen_monitor_at(POINT point) { return find_monitor(NULL, point); }

RECT screen_frame(DWORD style, DWORD extended_style, int dpi) {
    typedef BOOL(WINAPI * adjuster)(RECT *, DWORD, BOOL, DWORD, UINT);
    adjuster adjust = (adjuster)user_function("AdjustWindowRectExForDpi");
    RECT frame = {0};
    if (adjust) adjust(&frame, style, FALSE, extended_style, dpi);
    else AdjustWindowRectEx(&frame, style, FALSE, extended_style);
    return frame;
}
