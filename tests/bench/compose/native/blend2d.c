/* Blend2D. The setting is its number of threads; 0 renders at once, on this one. */
#include "../stage.h"

#if __has_include(<blend2d/blend2d.h>)
#include <blend2d/blend2d.h>

static BLImageCore canvas, sources[MOST_IMAGES];
static BLContextCore context;

void renderer_open(const stage *scene, int setting) {
    require(!bl_image_init_as(&canvas, scene->images->width, scene->images->height, BL_FORMAT_PRGB32), "the canvas");
    for (int i = 0; i < scene->image_count; i++) {
        const image *it = &scene->images[i];
        require(!bl_image_init_as_from_data(&sources[i], it->width, it->height, BL_FORMAT_PRGB32, it->pixels,
                                            it->width * 4, BL_DATA_ACCESS_READ, NULL, NULL),
                "an image");
    }
    require(!bl_context_init_as(&context, &canvas, &(BLContextCreateInfo){.thread_count = (uint32_t)setting}),
            "the context");
    bl_context_set_hint(&context, BL_CONTEXT_HINT_PATTERN_QUALITY,
                        scene->smooth ? BL_PATTERN_QUALITY_BILINEAR : BL_PATTERN_QUALITY_NEAREST);
}

void renderer_draw(const stage *scene, const pose *poses) {
    bl_context_set_comp_op(&context, BL_COMP_OP_SRC_COPY);
    bl_context_blit_image_i(&context, &(BLPointI){0, 0}, &sources[0], NULL);
    bl_context_set_comp_op(&context, BL_COMP_OP_SRC_OVER);
    for (const pose *p = poses; p < poses + scene->actor_count; p++) {
        const image *it = &scene->images[p->image];
        BLRectI box = {(int)p->x, (int)p->y, (int)(it->width * p->scale), (int)(it->height * p->scale)};
        if (scene->smooth) {
            double matrix[6];
            pose_matrix(scene, p, matrix);
            bl_context_apply_transform_op(&context, BL_TRANSFORM_OP_ASSIGN, matrix);
            bl_context_blit_image_i(&context, &(BLPointI){0, 0}, &sources[p->image], NULL);
        } else if (p->scale != 1) {
            bl_context_blit_scaled_image_i(&context, &box, &sources[p->image], NULL);
        } else {
            bl_context_blit_image_i(&context, &(BLPointI){box.x, box.y}, &sources[p->image], NULL);
        }
    }
    bl_context_apply_transform_op(&context, BL_TRANSFORM_OP_RESET, NULL);
    bl_context_flush(&context, BL_CONTEXT_FLUSH_SYNC);
}

const uint32_t *renderer_pixels(void) {
    BLImageData data;
    require(!bl_image_get_data(&canvas, &data), "the pixels");
    return data.pixel_data;
}
#endif
