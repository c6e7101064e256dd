/* How a child keeps its parent's size and colour. */
#include "win32/window_parts.h"

typedef LRESULT(CALLBACK *subclass_procedure)(HWND, UINT, WPARAM, LPARAM, UINT_PTR, DWORD_PTR);

/* Passing the message on is the last act, so that the parent may free the engine and this DLL as it handles it. */
static LRESULT CALLBACK watch_parent(HWND parent, UINT message, WPARAM w, LPARAM l, UINT_PTR child, DWORD_PTR pass_on) {
    if (message == WM_SIZE && w != SIZE_MINIMIZED)
        SetWindowPos((HWND)child, NULL, 0, 0, LOWORD(l), HIWORD(l), SWP_NOZORDER | SWP_NOACTIVATE | SWP_NOCOPYBITS);
    return ((WNDPROC)pass_on)(parent, message, w, l);
}

/* The colour that a static control would have here. */
static uint32_t ask_backdrop(HWND parent, HWND child) {
    HDC dc = GetDC(child);
    LOGBRUSH brush = {.lbColor = GetSysColor(COLOR_3DFACE)};
    HGDIOBJ answer = (HGDIOBJ)SendMessageW(parent, WM_CTLCOLORSTATIC, (WPARAM)dc, (LPARAM)child);
    if (GetObjectType(answer) == OBJ_BRUSH) GetObjectW(answer, sizeof brush, &brush);
    ReleaseDC(child, dc);
    return 0xFF000000 | (brush.lbColor & 255) << 16 | (brush.lbColor & 0xFF00) | (brush.lbColor >> 16 & 255);
}

void window_follow_parent(window *self, HWND child) {
    typedef BOOL(WINAPI * attacher)(HWND, subclass_procedure, UINT_PTR, DWORD_PTR);
    attacher attach = (attacher)system_function(L"comctl32.dll", "SetWindowSubclass");
    any_function pass_on = system_function(L"comctl32.dll", "DefSubclassProc");
    if (attach && pass_on) attach(self->parent, watch_parent, (UINT_PTR)child, (DWORD_PTR)pass_on);
    self->state.backdrop = ask_backdrop(self->parent, child);
    window_note_geometry(self);
}

void window_leave_parent(window *self, HWND child) {
    typedef BOOL(WINAPI * detacher)(HWND, subclass_procedure, UINT_PTR);
    detacher detach = (detacher)system_function(L"comctl32.dll", "RemoveWindowSubclass");
    if (detach) detach(self->parent, watch_parent, (UINT_PTR)child);
}
