/* A window's life: its class, its thread and its procedure. */
#include "win32/window_parts.h"

#include "core/fail.h"
#include "win32/screen.h"

#include <stdlib.h>
#include <wchar.h>

void window_emit(window *self, flip_event event) {
    if (!event.text) event.text = "";
    AcquireSRWLockShared(&self->listener_lock);
    if (self->listener.event) self->listener.event(self->listener.user, &event);
    ReleaseSRWLockShared(&self->listener_lock);
}

static void repaint(window *self, HWND handle) {
    PAINTSTRUCT job;
    HDC dc = BeginPaint(handle, &job);
    rect area = {job.rcPaint.left, job.rcPaint.top, job.rcPaint.right, job.rcPaint.bottom};
    AcquireSRWLockShared(&self->listener_lock);
    if (self->listener.paint && !window_is_layered(self->style.flags))
        self->listener.paint(self->listener.user, dc, area);
    ReleaseSRWLockShared(&self->listener_lock);
    EndPaint(handle, &job);
}

static void change_dpi(window *self, int dpi, const RECT *suggested) {
    AcquireSRWLockExclusive(&self->state_lock);
    self->state.dpi = dpi;
    ReleaseSRWLockExclusive(&self->state_lock);
    if (suggested && !(self->style.flags & FLIP_WINDOW_FULLSCREEN))
        SetWindowPos(self->handle, NULL, suggested->left, suggested->top, suggested->right - suggested->left,
                     suggested->bottom - suggested->top, SWP_NOZORDER | SWP_NOACTIVATE);
    window_emit(self, (flip_event){.type = FLIP_EVENT_RESIZE});
}

static void detach(window *self, HWND handle) {
    if (self->parent) window_leave_parent(self, handle);
    window_set_tray(self, false);
    SetWindowLongPtrW(handle, GWLP_USERDATA, 0);
    self->handle = NULL;
    window_emit(self, (flip_event){.type = FLIP_EVENT_CLOSE});
}

static LRESULT CALLBACK procedure(HWND handle, UINT message, WPARAM w, LPARAM l) {
    window *self = (window *)GetWindowLongPtrW(handle, GWLP_USERDATA);
    if (!self) return DefWindowProcW(handle, message, w, l);
    if (window_take_input(self, handle, message, w, l) || window_take_tray(self, message, l)) return 0;
    switch (message) {
    case WM_ERASEBKGND: return 1;
    case WM_PAINT: repaint(self, handle); return 0;
    case WM_MOVE:
    case WM_SIZE: window_note_geometry(self); return 0;
    case WM_GETDPISCALEDSIZE: *(SIZE *)l = window_size_at_dpi(self, (int)w); return TRUE;
    case WM_DPICHANGED: change_dpi(self, LOWORD(w), (const RECT *)l); return 0;
    case WM_DPICHANGED_AFTERPARENT: change_dpi(self, screen_dpi(handle), NULL); return 0;
    case WM_DISPLAYCHANGE:
        if (self->style.flags & FLIP_WINDOW_FULLSCREEN) window_apply_style(self, &self->style);
        break;
    case WM_SETCURSOR:
        if (!(self->style.flags & FLIP_WINDOW_FULLSCREEN)) break;
        SetCursor(NULL);
        return TRUE;
    case WM_CONFIGURE: window_apply_style(self, (const window_style *)l); return 0;
    case WM_RELOCATE: window_relocate(self); return 0;
    case WM_REVEAL:
        ShowWindow(handle, window_is_layered(self->style.flags) ? SW_SHOWNOACTIVATE : SW_SHOW);
        UpdateWindow(handle);
        window_update_tray(self);
        return 0;
    case WM_CLOSE:
        ShowWindow(handle, SW_HIDE);
        window_set_tray(self, false);
        window_emit(self, (flip_event){.type = FLIP_EVENT_CLOSE});
        return 0;
    case WM_DISMISS:
        if (!self->parent) EndMenu();
        DestroyWindow(handle);
        if (!self->parent) PostQuitMessage(0); /* the thread is ours */
        return 0;
    case WM_NCDESTROY: detach(self, handle); break;
    default: break;
    }
    return DefWindowProcW(handle, message, w, l);
}

static HWND create(window *self) {
    WNDCLASSW class = {.lpfnWndProc = procedure,
                       .hInstance = self->module,
                       .hIcon = self->parent ? NULL : window_icon(),
                       .hCursor = LoadCursorW(NULL, IDC_ARROW),
                       .lpszClassName = self->class_name};
    RegisterClassW(&class);
    RECT room = {0};
    if (self->parent) GetClientRect(self->parent, &room);
    HWND handle = CreateWindowExW(self->parent ? WS_EX_NOPARENTNOTIFY : 0, self->class_name, NULL,
                                  self->parent ? WS_CHILD | WS_CLIPSIBLINGS | WS_VISIBLE : WS_OVERLAPPEDWINDOW, 0, 0,
                                  room.right, room.bottom, self->parent, NULL, self->module, NULL);
    if (!handle) return NULL;
    self->owner = GetCurrentThreadId();
    self->handle = handle;
    SetWindowLongPtrW(handle, GWLP_USERDATA, (LONG_PTR)self);
    AcquireSRWLockExclusive(&self->state_lock);
    self->state.dpi = screen_dpi(handle);
    if (self->parent) self->state.size = (extent){room.right, room.bottom};
    ReleaseSRWLockExclusive(&self->state_lock);
    return handle;
}

static void pump(void *argument) {
    window *self = argument;
    screen_use_real_pixels();
    HWND handle = create(self);
    SetEvent(self->created);
    for (MSG message; handle && GetMessageW(&message, NULL, 0, 0) > 0;) {
        TranslateMessage(&message);
        DispatchMessageW(&message);
    }
}

flip_result window_open(HWND parent, window_listener listener, window **out, flip_error *err) {
    if (parent && GetWindowThreadProcessId(parent, NULL) != GetCurrentThreadId())
        return fail(err, FLIP_E_ARG, "the parent must be a window of the calling thread");
    window *self = *out = calloc(1, sizeof *self);
    if (!self) return fail_memory(err);
    *self = (window){.parent = parent, .module = own_module(), .listener = listener};
    self->state = (window_state){.dpi = USER_DEFAULT_SCREEN_DPI, .backdrop = 0xFF000000};
    wsprintfW(self->class_name, L"Flipbook.%p", (void *)self);
    if (parent && create(self)) {
        window_follow_parent(self, self->handle);
        return FLIP_OK;
    }
    /* The window is made while the host loads its first picture. */
    if (!parent && (self->created = CreateEventW(NULL, TRUE, FALSE, NULL)) && (self->thread = thread_start(pump, self)))
        return FLIP_OK;
    window_close(self);
    *out = NULL;
    return fail(err, FLIP_E_SYSTEM, "cannot create a window");
}

static void dismiss(void *argument) {
    window *self = argument;
    if (self->thread) await(self->created);
    HWND handle = self->handle;
    if (handle) SendMessageW(handle, WM_DISMISS, 0, 0);
    else if (self->thread && self->owner) PostThreadMessageW(self->owner, WM_QUIT, 0, 0);
    thread_join(self->thread);
    if (self->created) CloseHandle(self->created);
    UnregisterClassW(self->class_name, self->module);
    free(self);
}

void window_close(window *self) {
    if (!self) return;
    AcquireSRWLockExclusive(&self->listener_lock);
    self->listener = (window_listener){0};
    ReleaseSRWLockExclusive(&self->listener_lock);
    if (!self->parent || !self->owner || window_needs_this_thread(self)) {
        dismiss(self);
        return;
    }
    /* The parent's thread may be waiting for this one, so another waits for it instead. */
    HANDLE undertaker = thread_start(dismiss, self);
    if (undertaker) CloseHandle(undertaker);
}

bool window_needs_this_thread(const window *self) { return self->parent && self->owner == GetCurrentThreadId(); }

flip_result window_configure(window *self, const window_style *style, flip_error *err) {
    await(self->created);
    if (!self->owner) return fail(err, FLIP_E_SYSTEM, "cannot create a window: is there a desktop?");
    HWND handle = self->handle;
    if (handle) SendMessageW(handle, WM_CONFIGURE, 0, (LPARAM)style);
    self->layered = window_is_layered(style->flags);
    return FLIP_OK;
}
