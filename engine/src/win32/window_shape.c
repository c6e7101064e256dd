/* A window's frame, size and place. */
#include "win32/window_parts.h"

#include "support/wide.h"
#include "win32/screen.h"

#include <math.h>
#include <stdlib.h>

static DWORD plain_style(uint32_t flags) { return flags & FRAMELESS_FLAGS ? WS_POPUP : WS_OVERLAPPEDWINDOW; }

static DWORD extended_style(uint32_t flags) {
    return WS_EX_ACCEPTFILES | (window_is_layered(flags) ? WS_EX_LAYERED | WS_EX_TOOLWINDOW : 0) |
           (flags & FLIP_WINDOW_CLICK_THROUGH ? WS_EX_TRANSPARENT | WS_EX_NOACTIVATE : 0);
}

static RECT frame_of(const window *self, int dpi) {
    return screen_frame(plain_style(self->style.flags), extended_style(self->style.flags), dpi);
}

static SIZE size_of(RECT bounds) { return (SIZE){bounds.right - bounds.left, bounds.bottom - bounds.top}; }

/* Where a picture may lie, so that its frame is within `area`. */
static RECT inside_frame(RECT area, RECT frame) {
    return (RECT){area.left - frame.left, area.top - frame.top, area.right - frame.right, area.bottom - frame.bottom};
}

/* A place of another size about the same centre, moved into `room`. */
static flip_rect resized_within(flip_rect place, extent size, RECT room) {
    return (flip_rect){clamp_int(place.x + (place.width - size.width) / 2, room.left, room.right - size.width),
                       clamp_int(place.y + (place.height - size.height) / 2, room.top, room.bottom - size.height),
                       size.width, size.height};
}

static flip_rect place_of(RECT area) { return (flip_rect){area.left, area.top, size_of(area).cx, size_of(area).cy}; }

/* The picture's place at the size that the style asks for. */
static flip_rect natural_place(window *self, const window_state *now, bool reposition) {
    const window_style *style = &self->style;
    MONITORINFO monitor = reposition ? screen_monitor_at((POINT){style->x, style->y}) : screen_monitor(self->handle);
    if (style->flags & FLIP_WINDOW_FULLSCREEN) return place_of(monitor.rcMonitor);
    /* An overlay may cover the taskbar. */
    RECT area = reposition && style->flags & FRAMELESS_FLAGS ? monitor.rcMonitor : monitor.rcWork;
    RECT room = inside_frame(area, frame_of(self, now->dpi));
    extent size =
        layout_window(style->canvas, layout_scale(style->zoom, now->dpi), (extent){size_of(room).cx, size_of(room).cy});
    if (reposition) return (flip_rect){style->x, style->y, size.width, size.height};
    return resized_within(self->placed ? window_own_place(now) : place_of(room), size, room);
}

static void set_home(window *self, extent grown, flip_rect home) {
    AcquireSRWLockExclusive(&self->state_lock);
    self->grown = grown;
    self->home = home;
    ReleaseSRWLockExclusive(&self->state_lock);
}

/* Call with the lock. */
static bool is_grown(const window *self) { return self->grown.width && extent_equal(self->state.size, self->grown); }

/* Puts the picture at `own`, or around it if that is too small for a panel. */
static void set_place(window *self, flip_rect own, int dpi) {
    extent least = self->style.flags & FLIP_WINDOW_FULLSCREEN ? (extent){0, 0} : self->style.least;
    extent size = {max_int(own.width, MulDiv(least.width, dpi, USER_DEFAULT_SCREEN_DPI)),
                   max_int(own.height, MulDiv(least.height, dpi, USER_DEFAULT_SCREEN_DPI))};
    bool grows = size.width > own.width || size.height > own.height;
    POINT pending;
    if (grows && window_take_move(self, &pending)) own.x = pending.x, own.y = pending.y;
    RECT frame = frame_of(self, dpi),
         work = screen_monitor_at((POINT){own.x + own.width / 2, own.y + own.height / 2}).rcWork;
    flip_rect place = grows ? resized_within(own, size, inside_frame(work, frame)) : own;
    window_state old = window_get_state(self);
    self->grip = (POINT){self->grip.x + old.x - place.x, self->grip.y + old.y - place.y}; /* it may be in a drag */
    set_home(self, grows ? size : (extent){0, 0}, (flip_rect){own.x - place.x, own.y - place.y, own.width, own.height});
    SetWindowPos(self->handle, NULL, place.x + frame.left, place.y + frame.top, place.width + size_of(frame).cx,
                 place.height + size_of(frame).cy, SWP_NOZORDER | SWP_NOACTIVATE | SWP_FRAMECHANGED);
    window_note_geometry(self);
}

static void set_natural_place(window *self, bool reposition) {
    /* Only on arriving at another monitor does the window learn its DPI, and so its size. */
    for (int tries = 0, dpi = 0; tries < 2; tries++) {
        window_state now = window_get_state(self);
        if (now.dpi != dpi) set_place(self, natural_place(self, &now, reposition), dpi = now.dpi);
    }
}

static void pay_what_is_owed(window *self, bool reshaped) {
    bool natural = reshaped || self->owed.size || self->owed.position, reposition = self->owed.position;
    memset(&self->owed, 0, sizeof self->owed);
    window_state now = window_get_state(self);
    if (natural) set_natural_place(self, reposition);
    else set_place(self, window_own_place(&now), now.dpi);
}

static bool can_settle(const window *self) {
    return (self->owed.size || self->owed.position || self->owed.room) && !IsZoomed(self->handle) &&
           !IsIconic(self->handle);
}

void window_settle(window *self) {
    if (can_settle(self)) pay_what_is_owed(self, false);
}

static void set_title(HWND handle, const char *title) {
    wchar_t *wide = widen(title);
    if (wide) SetWindowTextW(handle, wide);
    free(wide);
}

void window_apply_style(window *self, const window_style *style) {
    HWND handle = self->handle;
    window_style old = self->style;
    self->style = *style;
    uint32_t flags = style->flags, changed = self->placed ? flags ^ old.flags : flags;
    bool reshape = !self->placed || changed & FRAMELESS_FLAGS || flags & FLIP_WINDOW_FULLSCREEN;
    bool resize = style->zoom != old.zoom || !extent_equal(style->canvas, old.canvas);
    bool moved = changed & FLIP_WINDOW_POSITIONED || style->x != old.x || style->y != old.y;
    self->owed.size |= resize;
    self->owed.position = flags & FLIP_WINDOW_POSITIONED && (reshape || resize || moved || self->owed.position);
    self->owed.room |= !extent_equal(style->least, old.least);

    set_title(handle, style->title);
    if (changed & FRAMELESS_FLAGS) {
        if (IsIconic(handle)) ShowWindow(handle, SW_RESTORE); /* it may lose its taskbar button */
        LONG_PTR kept = GetWindowLongPtrW(handle, GWL_STYLE) & WS_VISIBLE;
        SetWindowLongPtrW(handle, GWL_STYLE, kept | WS_CLIPSIBLINGS | plain_style(flags));
    }
    if (changed & FRAMELESS_FLAGS || !self->placed) SetWindowLongPtrW(handle, GWL_EXSTYLE, extended_style(flags));
    if (reshape) pay_what_is_owed(self, true);
    else window_settle(self);
    if (changed & (FLIP_WINDOW_TOPMOST | FRAMELESS_FLAGS))
        SetWindowPos(handle, flags & FLIP_WINDOW_TOPMOST ? HWND_TOPMOST : HWND_NOTOPMOST, 0, 0, 0, 0,
                     SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE);
    self->placed = true;
    window_note_geometry(self);
    window_relocate(self);
    if (IsWindowVisible(handle)) window_update_tray(self);
}

void window_note_geometry(window *self) {
    HWND handle = self->handle;
    RECT client = {0};
    POINT corner = {0};
    GetClientRect(handle, &client);
    ClientToScreen(handle, &corner);
    bool minimised = IsIconic(handle) || IsRectEmpty(&client);

    AcquireSRWLockExclusive(&self->state_lock);
    window_state old = self->state, *now = &self->state;
    now->minimised = minimised;
    if (!minimised) now->size = (extent){client.right, client.bottom};
    if (!minimised && !self->move_pending) now->x = corner.x, now->y = corner.y;
    bool resized = old.minimised != minimised || !extent_equal(old.size, now->size);
    ReleaseSRWLockExclusive(&self->state_lock);
    if (resized && self->placed) window_emit(self, (flip_event){.type = FLIP_EVENT_RESIZE});
    if (resized && can_settle(self)) PostMessageW(handle, WM_SETTLE, 0, 0);
}

bool window_move(window *self, int x, int y, bool on_tick_thread) {
    AcquireSRWLockExclusive(&self->state_lock);
    bool allowed = !self->parent && !self->dragging, grown = is_grown(self);
    if (allowed && grown) self->home.x = x - self->state.x, self->home.y = y - self->state.y;
    bool wanted = allowed && !grown && (x != self->state.x || y != self->state.y || !self->placed);
    bool post = wanted && !self->move_pending;
    if (wanted) self->move_pending = true, self->state.x = x, self->state.y = y;
    ReleaseSRWLockExclusive(&self->state_lock);
    if (on_tick_thread && self->layered && self->revealed && !(self->style.flags & FLIP_WINDOW_FULLSCREEN))
        return wanted;
    HWND handle = self->handle;
    if (post && handle) PostMessageW(handle, WM_RELOCATE, 0, 0);
    return false;
}

bool window_take_move(window *self, POINT *place) {
    AcquireSRWLockExclusive(&self->state_lock);
    bool pending = self->move_pending;
    *place = (POINT){self->state.x, self->state.y};
    self->move_pending = false;
    ReleaseSRWLockExclusive(&self->state_lock);
    return pending;
}

void window_relocate(window *self) {
    POINT place;
    if (!self->placed || !window_take_move(self, &place)) return; /* the first style will call again */
    window_state now = window_get_state(self);
    RECT frame = frame_of(self, now.dpi);
    if (now.minimised || self->style.flags & FLIP_WINDOW_FULLSCREEN) window_note_geometry(self);
    else
        SetWindowPos(self->handle, NULL, place.x + frame.left, place.y + frame.top, 0, 0,
                     SWP_NOSIZE | SWP_NOZORDER | SWP_NOACTIVATE);
}

/* An outer size with its picture scaled for `dpi`, and its frame exchanged. */
static SIZE rescale(window *self, int dpi, SIZE outer, SIZE old_frame, SIZE new_frame) {
    double growth = layout_scale(self->style.zoom, dpi) / layout_scale(self->style.zoom, window_get_state(self).dpi);
    return (SIZE){lround((outer.cx - old_frame.cx) * growth) + new_frame.cx,
                  lround((outer.cy - old_frame.cy) * growth) + new_frame.cy};
}

void window_size_for_dpi(window *self, int dpi, SIZE *outer) {
    RECT frame = frame_of(self, window_get_state(self).dpi);
    *outer = rescale(self, dpi, *outer, size_of(frame), size_of(frame_of(self, dpi)));
    self->sized_for_dpi = true;
}

void window_change_dpi(window *self, int dpi, const RECT *suggested) {
    HWND handle = self->handle;
    SIZE size = suggested ? size_of(*suggested) : (SIZE){0};
    /* A system that did not ask for a size suggests one that splits pixels, and leaves the frame as it is. */
    if (!self->sized_for_dpi && !IsZoomed(handle) && !IsIconic(handle)) {
        RECT outer, inner;
        GetWindowRect(handle, &outer);
        GetClientRect(handle, &inner);
        SIZE frame = {size_of(outer).cx - inner.right, size_of(outer).cy - inner.bottom};
        size = rescale(self, dpi, size_of(outer), frame, frame);
    }
    self->sized_for_dpi = false;
    AcquireSRWLockExclusive(&self->state_lock);
    self->state.dpi = dpi;
    ReleaseSRWLockExclusive(&self->state_lock);
    if (suggested && !self->parent && !(self->style.flags & FLIP_WINDOW_FULLSCREEN))
        SetWindowPos(handle, NULL, suggested->left, suggested->top, size.cx, size.cy, SWP_NOZORDER | SWP_NOACTIVATE);
    if (self->placed) window_emit(self, (flip_event){.type = FLIP_EVENT_RESIZE});
}

window_state window_get_state(window *self) {
    AcquireSRWLockShared(&self->state_lock);
    window_state state = self->state;
    if (is_grown(self))
        state.home = (flip_rect){state.x + self->home.x, state.y + self->home.y, self->home.width, self->home.height};
    ReleaseSRWLockShared(&self->state_lock);
    POINT corner = {0}; /* a child hears nothing when its parent moves */
    if (self->parent && ClientToScreen(self->handle, &corner)) state.x = corner.x, state.y = corner.y;
    return state;
}

rect window_work_area(window *self) {
    RECT work = screen_monitor(self->handle).rcWork;
    return (rect){work.left, work.top, work.right, work.bottom};
}
