/* Still images through the Windows Imaging Component. */
#pragma once
#include "core/bitmap.h"

typedef struct wic wic;

/* Cheap: nothing is loaded until the first image. Returns NULL for lack of memory. */
wic *wic_create(void);
/* Accepts NULL. */
void wic_free(wic *self);
/* A reel_system's decode_still, with a wic for `codecs`. Any thread; its COM state is left as it was. */
flip_result wic_decode(void *codecs, const uint8_t *bytes, size_t size, const char *name, bitmap *out, flip_error *err);
