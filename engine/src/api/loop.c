/* The one loop, and the three ways into it. */
#include "api/engine.h"
#include "api/sized.h"
#include "win32/system.h"

#include <math.h>

void engine_unlock_and_redraw(flip_engine *self, bool changed) {
    DWORD caller = GetCurrentThreadId();
    bool wake = changed && self->ticker && self->ticker != caller;
    if (changed && self->painter != caller) self->redraw = true;
    engine_unlock(self);
    if (wake) alarm_ring(&self->alarm);
}

flip_status engine_status(flip_engine *self) {
    engine_lock(self);
    flip_status status = self->status;
    const clip *playing = self->player.clip;
    extent canvas = settings_canvas(self);
    status.size = sizeof status;
    status.loading = self->frames.waiters > 0;
    status.width = canvas.width;
    status.height = canvas.height;
    status.frame = playing ? timeline_frame(&playing->timeline, self->player.step) : 0;
    status.finished = playing && timeline_finished(&playing->timeline, self->player.step);
    engine_unlock(self);
    return status;
}

/* Moves the clock and the playhead to the last tick that is due. Call with the lock. */
static void catch_up(flip_engine *self, bool real_time) {
    pace *clock = &self->pace;
    player *head = &self->player;
    int64_t from = head->step;
    double before = clock->due;
    pace_advance(clock);
    if (!head->unseen && clock->count) head->step++;
    for (;;) {
        pace_schedule(clock, player_interval(head, real_time));
        if (!real_time || !pace_is_due(clock) || head->unseen) break;
        pace_advance(clock);
        head->step++;
        self->status.dropped++;
    }
    head->stride = head->step > from ? head->step - from : 1;
    self->status.count++;
    self->status.time = clock->due;
    self->status.dt = clock->due - before;
    self->status.fps = pace_count(clock);
}

static void call_host(flip_engine *self, void (*callback)(flip_engine *, const flip_status *, void *)) {
    if (!callback || self->dying) return;
    flip_status status = engine_status(self);
    callback(self, &status, self->desc.user);
}

static flip_result tick(flip_engine *self, double start, bool real_time, flip_error *err) {
    double began = clock_now();
    engine_lock(self);
    catch_up(self, real_time);
    self->status.start = start;
    engine_unlock(self);

    call_host(self, self->desc.update);
    flip_result result = picture_make(self, began, err);

    engine_lock(self);
    self->status.interval = player_interval(&self->player, real_time);
    pace_schedule(&self->pace, self->status.interval);
    engine_unlock(self);
    call_host(self, self->desc.ticked);
    return result;
}

/* Follows a change of clip, playhead or interval that was made between ticks. Call with the lock. */
static void retime(flip_engine *self, bool real_time) {
    pace *clock = &self->pace;
    const player *head = &self->player;
    double interval = player_interval(head, real_time);
    bool asleep = isinf(clock->next);
    self->retime = false;
    if (!clock->count || (head->unseen && !real_time && !asleep)) return;
    /* A frame that was sought gets its whole time, unless that could keep putting off the host's ticks. */
    if (head->unseen && (asleep || head->may_sleep)) pace_reschedule(clock, clock->now + (real_time ? interval : 0));
    else if (interval != self->status.interval) pace_reschedule(clock, fmax(clock->now, clock->due + interval));
    self->status.interval = interval;
}

static void start_over(flip_engine *self) {
    memset(&self->pace, 0, sizeof self->pace);
    self->status = (flip_status){0};
    self->restart = false;
}

/* Call with the lock. */
static void move_clock(flip_engine *self, double reading, bool heard_event) {
    pace *clock = &self->pace;
    bool real_time = reading != FLIP_NEXT_TICK;
    if (self->restart) start_over(self);
    pace_read(clock, real_time ? reading : clock->origin + clock->now, self->player.paused);
    /* A virtual clock has no event to wait for, so it cannot stay asleep. */
    if (self->retime || (!real_time && isinf(clock->next))) retime(self, real_time);
    /* An event ends an infinite interval, but not the rest of a picture that cannot change. */
    if (heard_event && isinf(clock->next) && !self->player.may_sleep) pace_reschedule(clock, clock->now);
    if (!real_time && !clock->paused) pace_read(clock, pace_deadline(clock), false);
}

/* Delivers events, then makes the tick or the redraw that is called for. A tick counts as due at `reading`, which is
 * `lead` after the truth, or FLIP_NEXT_TICK. */
static flip_result turn(flip_engine *self, double reading, double lead, flip_error *err) {
    pace *clock = &self->pace;
    AcquireSRWLockExclusive(&self->turn_lock);
    flip_result result = view_fit(self, false, err);
    bool heard = !result && inbox_deliver(self);

    engine_lock(self);
    move_clock(self, reading, heard);
    bool due = pace_is_due(clock), redraw = self->redraw, go_on = !result && !self->stopping;
    engine_unlock(self);

    if (go_on && due) result = tick(self, clock->now - lead, reading != FLIP_NEXT_TICK, err);
    else if (go_on && redraw) result = picture_make(self, clock_now(), err);
    engine_collect(self);
    ReleaseSRWLockExclusive(&self->turn_lock);
    return result;
}

static flip_result enter(flip_engine *self, DWORD ticker, flip_error *err) {
    if (!self) return fail_no_engine(err);
    engine_lock(self);
    HANDLE ending = self->stopping && !self->dying && self->ticker != GetCurrentThreadId() ? self->thread : NULL;
    if (ending) { /* so that a start may follow a stop at once */
        self->thread = NULL;
        engine_unlock(self);
        thread_join(ending);
        engine_lock(self);
    }
    bool busy = self->ticker || self->dying;
    if (!busy) {
        self->ticker = ticker;
        self->stopping = false;
    }
    engine_unlock(self);
    return busy ? fail(err, FLIP_E_STATE, "the engine is ticking already") : FLIP_OK;
}

static void leave(flip_engine *self) {
    engine_lock(self);
    bool doomed = self->doomed, awaited = self->dying;
    self->ticker = 0;
    engine_unlock(self);
    if (doomed) engine_free(self);
    else if (awaited) SetEvent(self->left);
}

static flip_result loop(flip_engine *self, flip_error *err) {
    flip_result result = FLIP_OK;
    for (double deadline = 0; !self->stopping;) {
        double now = clock_now(), reading = fmax(now, deadline);
        result = turn(self, reading, reading - now, err);
        if (result == FLIP_E_SYSTEM) break;
        /* Opening the window and the first files is no reason to drop the first frames. */
        if (self->pace.count && !self->pace.under_way) self->pace.origin = clock_now() - self->pace.now;
        self->pace.under_way = self->pace.count;

        engine_lock(self);
        bool more = self->redraw || self->retime || self->restart || self->stopping;
        engine_unlock(self);
        deadline = pace_deadline(&self->pace);
        if (more || !alarm_wait(&self->alarm, deadline)) deadline = 0;
    }
    leave(self);
    return result == FLIP_E_SYSTEM ? result : FLIP_OK;
}

flip_result flip_run(flip_engine *self, flip_error *err) {
    if (self && self->window && window_needs_this_thread(self->window))
        return fail(err, FLIP_E_STATE, "this thread must pump the child window: use flip_start or flip_step");
    flip_result result = enter(self, GetCurrentThreadId(), err);
    return result ? result : loop(self, err);
}

static void run_on_engine_thread(void *argument) {
    flip_engine *self = argument;
    engine_lock(self); /* also waits for flip_start to note the thread */
    self->ticker = GetCurrentThreadId();
    engine_unlock(self);
    loop(self, NULL);
}

flip_result flip_start(flip_engine *self, flip_error *err) {
    flip_result result = enter(self, MAXDWORD, err);
    if (result) return result;
    thread_join(self->thread);
    engine_lock(self);
    bool started = (self->thread = thread_start(run_on_engine_thread, self));
    engine_unlock(self);
    if (!started) leave(self);
    return started ? FLIP_OK : fail(err, FLIP_E_SYSTEM, "cannot start a thread");
}

flip_result flip_step(flip_engine *self, double now, flip_error *err) {
    if (!isfinite(now)) return fail(err, FLIP_E_ARG, "the time is not a finite number");
    flip_result result = enter(self, GetCurrentThreadId(), err);
    if (result) return result;
    result = turn(self, now, 0, err);
    leave(self);
    return result;
}

void flip_stop(flip_engine *self) {
    if (!self) return;
    engine_lock(self);
    self->stopping = true;
    alarm_ring(&self->alarm); /* once unlocked, flip_run may return and its caller destroy the engine */
    engine_unlock(self);
}

void flip_redraw(flip_engine *self) {
    if (!self) return;
    engine_lock(self);
    engine_unlock_and_redraw(self, true);
}

flip_result flip_get_status(flip_engine *self, flip_status *status, flip_error *err) {
    if (!self) return fail_no_engine(err);
    flip_status now = engine_status(self);
    return sized_write(&now, sizeof now, status, "flip_status", err);
}
