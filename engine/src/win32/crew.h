/* The threads that help to compose a heavy picture. */
#pragma once
#include "core/scene.h"

/* Cheap: no thread starts until the first heavy picture, and they sleep between such pictures. One thread at a time
 * may use it. Returns NULL for lack of memory. */
crew *crew_create(void);
/* Accepts NULL. Joins the threads. */
void crew_free(crew *self);
