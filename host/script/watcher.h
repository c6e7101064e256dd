/* Tells when files that were read, or looked for, have changed. It holds folders open, never files. */
#pragma once
#include <stdbool.h>

typedef struct watcher watcher;

/* `notify` runs on the watcher's thread, once changes have paused. NULL on failure. */
watcher *watcher_create(void (*notify)(void *user), void *user);
/* Accepts NULL. */
void watcher_free(watcher *self);

/* Call before reading a full path, which need not exist. A folder stands for the images in it. Any thread. */
void watcher_add(watcher *self, const char *path, bool folder);
/* Forgets every path. True if any had changed since the last call. */
bool watcher_reset(watcher *self);
/* Notifies after `delay`, even with no change. */
void watcher_remind(watcher *self, unsigned delay);
