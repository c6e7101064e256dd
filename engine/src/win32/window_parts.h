/* What the files behind window.h share. */
#pragma once
#include "win32/system.h"
#include "win32/window.h"

enum { WM_CONFIGURE = WM_APP, WM_REVEAL, WM_RELOCATE, WM_DISMISS, WM_TRAY };

enum { FRAMELESS_FLAGS = FLIP_WINDOW_TRANSPARENT | FLIP_WINDOW_CLICK_THROUGH | FLIP_WINDOW_FULLSCREEN };

struct window {
    HWND volatile handle; /* NULL once destroyed */
    HWND parent;
    HINSTANCE module;
    wchar_t class_name[32]; /* a class to each window, so that engines share nothing */
    DWORD owner;            /* the thread that pumps it */
    HANDLE thread, created; /* for a top-level window */

    SRWLOCK listener_lock;
    window_listener listener;

    SRWLOCK state_lock;
    window_state state;
    bool dragging;
    bool move_pending; /* the state has a place that the window is yet to reach */

    /* The window's thread. */
    window_style style;
    bool placed, in_tray;
    POINT grip; /* where the drag holds the window */
    wchar_t high_surrogate;

    /* The tick thread. */
    bool layered, presented;
    any_function get_attribute;
};

/* window.c */
void window_emit(window *self, flip_event event);

/* window_input.c: true if the message is dealt with. */
bool window_take_input(window *self, HWND handle, UINT message, WPARAM w, LPARAM l);

/* window_shape.c */
void window_apply_style(window *self, const window_style *style);
void window_note_geometry(window *self);
void window_relocate(window *self);
/* The outer size that keeps the picture's pixels whole at another DPI. */
SIZE window_size_at_dpi(window *self, int dpi);

/* window_tray.c */
HICON window_icon(void);
void window_set_tray(window *self, bool wanted);
/* Shows the icon if the style needs one. */
void window_update_tray(window *self);
/* True if the message is dealt with. */
bool window_take_tray(window *self, UINT message, LPARAM l);

/* window_child.c */
void window_follow_parent(window *self, HWND child);
void window_leave_parent(window *self, HWND child);
