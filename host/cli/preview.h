/* What an artist gets around a file with no script: a checkerboard, a zoom and keys. */
#pragma once
#include "flipbook.h"

/* Starts zeroed, but for the engine. */
typedef struct preview {
    flip_engine *engine;
    flip_clip whole, tagged; /* `whole` is the session's */
    char name[120], tag_name[80];
    int tag;         /* from 1; 0 for the whole clip */
    int speed, zoom; /* steps from normal; a place in the list of zooms */
    int wheel;       /* turned but not yet used, in parts of WHEEL_DELTA */
    bool zoom_chosen, finite, paused, helping;
} preview;

void preview_play(preview *self, flip_clip clip, const char *name, bool reloaded);
void preview_show_tag(preview *self, const char *name);
void preview_event(preview *self, const flip_event *event);
