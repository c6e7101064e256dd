/* A scene of the compositor's benchmark, and the renderer that stage.c times on it. stages.lua writes the scenes. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

typedef struct image {
    int32_t width, height;
    uint8_t *rgba;    /* straight alpha */
    uint32_t *pixels; /* premultiplied 0xAARRGGBB */
} image;

/* One draw. It turns about its centre. */
typedef struct pose {
    int image;
    double x, y, scale, degrees;
} pose;

enum { MOST_IMAGES = 128 };

typedef struct stage {
    int32_t image_count, actor_count, smooth, mirrored;
    uint32_t tint;             /* 0: none. Only Flipbook is run on tinted or mirrored scenes */
    image images[MOST_IMAGES]; /* the first is the background, and gives the canvas its size */
} stage;

/* `setting` is the renderer's own, such as a number of threads. */
void renderer_open(const stage *scene, int setting);
/* Makes one whole picture: the background, then a pose for each actor. */
void renderer_draw(const stage *scene, const pose *poses);
const uint32_t *renderer_pixels(void);

/* Exits with a message unless `ok`. */
void require(bool ok, const char *what);
/* The matrix from a pose's image to the canvas: x' = m[0] x + m[2] y + m[4], y' = m[1] x + m[3] y + m[5]. */
void pose_matrix(const stage *scene, const pose *p, double m[6]);
