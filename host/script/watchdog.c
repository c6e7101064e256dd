#include "script/watchdog.h"

#include <stdlib.h>
#include <windows.h>

/* Time is counted in slices, so that a machine's sleep is not held against a script. */
enum { GLANCE_MS = 1000, SLICE_MS = 50 };

struct watchdog {
    flip_engine *engine;
    HANDLE thread, wake;
    volatile LONG crossings; /* odd inside a call */
    volatile LONG parked, closing;
    volatile ULONGLONG entered;
    volatile DWORD caller;
    void (*volatile expire)(void *subject);
    void *volatile subject;
};

static void interrupt(watchdog *self, LONG call) {
    HANDLE thread = OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT, FALSE, self->caller);
    if (!thread) return;
    CONTEXT context = {.ContextFlags = CONTEXT_CONTROL};
    SuspendThread(thread);
    GetThreadContext(thread, &context); /* returns once it has really stopped */
    if (self->crossings == call) self->expire(self->subject);
    ResumeThread(thread);
    CloseHandle(thread);
}

static bool is_loading(flip_engine *engine) {
    flip_status status = {.size = sizeof status};
    return !flip_get_status(engine, &status, NULL) && status.loading;
}

static void follow_call(watchdog *self, LONG call) {
    ULONGLONG own = 0, total = 0, last = self->entered, longest = GLANCE_MS;
    while (self->crossings == call && !self->closing) {
        ULONGLONG now = GetTickCount64(), slice = min(now - last, longest);
        total += slice;
        if (!is_loading(self->engine)) own += slice;
        if (own > WATCHDOG_OWN_MS || total > WATCHDOG_TOTAL_MS) interrupt(self, call);
        WaitForSingleObject(self->wake, SLICE_MS);
        last = now;
        longest = 4 * SLICE_MS;
    }
}

static DWORD WINAPI keep_watch(void *pointer) {
    watchdog *self = pointer;
    for (LONG seen = 0; !self->closing;) {
        LONG crossings = self->crossings;
        if (crossings & 1) follow_call(self, crossings);
        /* With no calls since the last look, sleep until there is one. */
        InterlockedExchange(&self->parked, self->crossings == seen);
        bool idle = self->parked && self->crossings == seen;
        seen = crossings + (crossings & 1);
        if (!self->closing) WaitForSingleObject(self->wake, idle ? INFINITE : GLANCE_MS);
    }
    return 0;
}

watchdog *watchdog_create(flip_engine *engine) {
    watchdog *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    self->engine = engine;
    self->wake = CreateEventW(NULL, FALSE, FALSE, NULL);
    if (self->wake && (self->thread = CreateThread(NULL, 0, keep_watch, self, 0, NULL))) return self;
    watchdog_free(self);
    return NULL;
}

void watchdog_free(watchdog *self) {
    if (!self) return;
    self->closing = true;
    if (self->thread) {
        SetEvent(self->wake);
        WaitForSingleObject(self->thread, INFINITE);
        CloseHandle(self->thread);
    }
    if (self->wake) CloseHandle(self->wake);
    free(self);
}

void watchdog_enter(watchdog *self, void (*expire)(void *subject), void *subject) {
    self->expire = expire;
    self->subject = subject;
    self->caller = GetCurrentThreadId();
    self->entered = GetTickCount64();
    InterlockedIncrement(&self->crossings);
    if (self->parked && InterlockedExchange(&self->parked, false)) SetEvent(self->wake);
}

void watchdog_leave(watchdog *self) { InterlockedIncrement(&self->crossings); }
