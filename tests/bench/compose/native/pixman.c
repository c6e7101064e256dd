#include "../stage.h"

#if __has_include(<pixman.h>)
#include <math.h>
#include <pixman.h>
#include <stddef.h>

static pixman_image_t *canvas, *sources[MOST_IMAGES];

void renderer_open(const stage *scene, int setting) {
    (void)setting;
    canvas = pixman_image_create_bits(PIXMAN_a8r8g8b8, scene->images->width, scene->images->height, NULL, 0);
    for (int i = 0; i < scene->image_count; i++) {
        const image *it = &scene->images[i];
        sources[i] = pixman_image_create_bits(PIXMAN_a8r8g8b8, it->width, it->height, it->pixels, it->width * 4);
        if (i && scene->smooth) pixman_image_set_filter(sources[i], PIXMAN_FILTER_BILINEAR, NULL, 0);
    }
}

static void draw_warped(const stage *scene, const pose *p) {
    double m[6], width = scene->images[p->image].width, height = scene->images[p->image].height;
    pose_matrix(scene, p, m);
    double half_x = (fabs(m[0]) * width + fabs(m[2]) * height) / 2,
           half_y = (fabs(m[1]) * width + fabs(m[3]) * height) / 2;
    double x = p->x + width * p->scale / 2, y = p->y + height * p->scale / 2;
    int left = (int)floor(x - half_x), top = (int)floor(y - half_y);
    struct pixman_f_transform forward = {{{m[0], m[2], m[4] - left}, {m[1], m[3], m[5] - top}, {0, 0, 1}}}, inverse;
    pixman_transform_t fixed;
    require(pixman_f_transform_invert(&inverse, &forward) && pixman_transform_from_pixman_f_transform(&fixed, &inverse),
            "inverting");
    pixman_image_set_transform(sources[p->image], &fixed);
    pixman_image_composite32(PIXMAN_OP_OVER, sources[p->image], NULL, canvas, 0, 0, 0, 0, left, top,
                             (int)ceil(x + half_x) - left, (int)ceil(y + half_y) - top);
}

void renderer_draw(const stage *scene, const pose *poses) {
    pixman_image_composite32(PIXMAN_OP_SRC, sources[0], NULL, canvas, 0, 0, 0, 0, 0, 0, scene->images->width,
                             scene->images->height);
    for (const pose *p = poses; p < poses + scene->actor_count; p++) {
        const image *it = &scene->images[p->image];
        if (p->scale != 1 || scene->smooth) draw_warped(scene, p);
        else
            pixman_image_composite32(PIXMAN_OP_OVER, sources[p->image], NULL, canvas, 0, 0, 0, 0, (int)p->x, (int)p->y,
                                     it->width, it->height);
    }
}

const uint32_t *renderer_pixels(void) { return pixman_image_get_data(canvas); }
#endif
