/* A thread that notices when a call into a script has run too long. It costs the script nothing until then. */
#pragma once
#include "flipbook.h"

enum { WATCHDOG_OWN_MS = 2000, WATCHDOG_TOTAL_MS = 60000 };

typedef struct watchdog watchdog;

/* Time that `engine` spends loading is not a script's own. NULL on failure. */
watchdog *watchdog_create(flip_engine *engine);
/* Accepts NULL. */
void watchdog_free(watchdog *self);

/* If this thread is not back in time, it is suspended wherever it is, and `expire` runs on another. */
void watchdog_enter(watchdog *self, void (*expire)(void *subject), void *subject);
void watchdog_leave(watchdog *self);
