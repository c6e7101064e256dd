/* Where a window is and is to go, as every thread sees it. */
#include "win32/window_parts.h"

#include "win32/screen.h"

void window_set_home(window *self, extent grown, flip_rect home) {
    AcquireSRWLockExclusive(&self->state_lock);
    self->grown = grown;
    self->home = home;
    ReleaseSRWLockExclusive(&self->state_lock);
}

/* Call with the lock. */
static bool is_grown(const window *self) { return self->grown.width && extent_equal(self->state.size, self->grown); }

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
    if (resized && window_can_settle(self)) PostMessageW(handle, WM_SETTLE, 0, 0);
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
    RECT frame = window_frame(self, now.dpi);
    if (now.minimised || self->style.flags & FLIP_WINDOW_FULLSCREEN) window_note_geometry(self);
    else
        SetWindowPos(self->handle, NULL, place.x + frame.left, place.y + frame.top, 0, 0,
                     SWP_NOSIZE | SWP_NOZORDER | SWP_NOACTIVATE);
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
