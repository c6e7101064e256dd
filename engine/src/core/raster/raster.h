/* The code that touches pixels. It is written once, in kernels.h, and compiled for each instruction set. */
#pragma once
#include "core/bits.h"
#include "core/draw.h"

/* One thread's memory for painting a list. */
typedef struct workspace {
    int capacity, count;
    uint32_t *picked; /* the draws that touch the band, back to front */
    reach *columns;   /* and the tiles that each touches */
} workspace;

typedef struct raster {
    /* Finds the draws that touch a band. */
    void (*pick)(workspace *space, const draw_list *list, int band);
    /* Paints `area` of that band, from the background up. */
    void (*paint)(workspace *space, const draw_list *list, bitmap target, rect area);
    /* Paints an upright warp over the whole of `out`. */
    void (*scale)(bitmap out, const sprite *source, const warp *map, bool smooth);
    /* Each pixel in `area` of `out` becomes the mean of `across` by `down` source pixels, 1 or 2 each way. */
    void (*halve)(bitmap out, rect area, bitmap source, int across, int down);
} raster;

extern const raster raster_sse2, raster_avx2;

/* The fastest that this CPU and system can run. */
const raster *raster_best(void);
/* As scene_create, with these kernels. */
scene *scene_create_with(crew *helpers, const raster *kernels);
