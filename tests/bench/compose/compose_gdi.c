/* GDI's AlphaBlend, which cannot rotate. */
#include "stage.h"

#include <string.h>
#include <windows.h>

static HDC canvas, sources[MOST_IMAGES];
static void *canvas_pixels;

static HDC copy_to_dib(const image *it, void **pixels) {
    BITMAPINFO format = {.bmiHeader = {.biSize = sizeof format.bmiHeader,
                                       .biWidth = it->width,
                                       .biHeight = -it->height,
                                       .biPlanes = 1,
                                       .biBitCount = 32}};
    HDC dc = CreateCompatibleDC(NULL);
    HBITMAP dib = CreateDIBSection(dc, &format, DIB_RGB_COLORS, pixels, NULL, 0);
    require(dib && SelectObject(dc, dib), "CreateDIBSection");
    memcpy(*pixels, it->pixels, (size_t)it->width * (size_t)it->height * 4);
    return dc;
}

void renderer_open(const stage *scene, int setting) {
    (void)setting;
    void *pixels;
    canvas = copy_to_dib(scene->images, &canvas_pixels);
    for (int i = 0; i < scene->image_count; i++) sources[i] = copy_to_dib(&scene->images[i], &pixels);
}

void renderer_draw(const stage *scene, const pose *poses) {
    BitBlt(canvas, 0, 0, scene->images->width, scene->images->height, sources[0], 0, 0, SRCCOPY);
    for (const pose *p = poses; p < poses + scene->actor_count; p++) {
        const image *it = &scene->images[p->image];
        GdiAlphaBlend(canvas, (int)p->x, (int)p->y, (int)(it->width * p->scale), (int)(it->height * p->scale),
                      sources[p->image], 0, 0, it->width, it->height,
                      (BLENDFUNCTION){AC_SRC_OVER, 0, 255, AC_SRC_ALPHA});
    }
    GdiFlush();
}

const uint32_t *renderer_pixels(void) { return canvas_pixels; }
