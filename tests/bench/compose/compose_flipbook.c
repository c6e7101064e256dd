/* Flipbook through its DLL: a whole headless tick, with every draw recorded. */
#include "flipbook.h"
#include "stage.h"

static flip_engine *engine;
static flip_clip clips[MOST_IMAGES];
static const pose *current;
static flip_error err;

static bool draw(flip_engine *self, const flip_status *status, void *user) {
    (void)status;
    const stage *scene = user;
    flip_draw_options options = {.size = sizeof options, .tint = scene->tint};
    options.flags = (scene->smooth ? FLIP_DRAW_SMOOTH : 0) | (scene->mirrored ? FLIP_DRAW_FLIP_X : 0);
    flip_result result = flip_draw(self, clips[0], 0, 0, NULL, &err);
    for (const pose *p = current; p < current + scene->actor_count && !result; p++) {
        options.scale_x = options.scale_y = p->scale;
        options.rotate = p->degrees;
        bool plain = !options.flags && !options.tint && p->scale == 1 && p->degrees == 0;
        result = flip_draw(self, clips[p->image], p->x, p->y, plain ? NULL : &options, &err);
    }
    require(!result, err.message);
    return true;
}

void renderer_open(const stage *scene, int setting) {
    (void)setting;
    flip_desc desc = {.size = sizeof desc, .flags = FLIP_HEADLESS, .user = (void *)scene, .draw = draw};
    require(!flip_create(&desc, &engine, &err), err.message);
    require(!flip_set_canvas(engine, scene->images->width, scene->images->height, &err), err.message);
    for (int i = 0; i < scene->image_count; i++) {
        const image *it = &scene->images[i];
        require(!flip_clip_load_pixels(engine, it->rgba, it->width, it->height, NULL, &clips[i], &err), err.message);
    }
}

void renderer_draw(const stage *scene, const pose *poses) {
    (void)scene;
    current = poses;
    require(!flip_step(engine, FLIP_NEXT_TICK, &err), err.message);
}

const uint32_t *renderer_pixels(void) {
    flip_picture picture = {.size = sizeof picture};
    require(!flip_get_picture(engine, &picture, &err), err.message);
    return picture.pixels;
}
