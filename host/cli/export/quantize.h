/* Chooses a few colours to stand for many. */
#pragma once
#include "histogram.h"
#include "palette.h"

typedef struct swatch {
    uint32_t color, count;
} swatch;

/* Fills `out` with at most `limit` colours for one or more swatches, which it reorders. It uses fewer where more would
 * not be seen. Returns an estimate of the mean color_error. */
double quantize(swatch *swatches, int count, int limit, palette *out);
/* Moves each colour to the mean of the swatches that are nearest to it. */
void quantize_refine(const swatch *swatches, int count, palette *colors);
/* Whether the mean color_error would be at most `mean`, with no swatch far off. */
bool quantize_accepts(const swatch *swatches, int count, const palette *colors, double mean);
