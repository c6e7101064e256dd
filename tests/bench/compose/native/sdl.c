/* SDL's software renderer, version 3 or 2. */
#include "../stage.h"

#if __has_include(<SDL3/SDL.h>)
#include <SDL3/SDL.h>
#define HAVE_SDL
#define new_surface(width, height) SDL_CreateSurface(width, height, SDL_PIXELFORMAT_XRGB8888)
#elif __has_include(<SDL2/SDL.h>)
#include <SDL2/SDL.h>
#define HAVE_SDL
#define new_surface(width, height) SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888)
#define SDL_RenderTextureRotated SDL_RenderCopyExF
#define SDL_RenderTexture SDL_RenderCopyF
#define SDL_SCALEMODE_LINEAR SDL_ScaleModeLinear
#define SDL_SCALEMODE_NEAREST SDL_ScaleModeNearest
#endif

#ifdef HAVE_SDL
static SDL_Surface *canvas;
static SDL_Renderer *renderer;
static SDL_Texture *textures[MOST_IMAGES];

void renderer_open(const stage *scene, int setting) {
    (void)setting;
    canvas = new_surface(scene->images->width, scene->images->height);
    renderer = SDL_CreateSoftwareRenderer(canvas);
    require(renderer, SDL_GetError());
    for (int i = 0; i < scene->image_count; i++) {
        const image *it = &scene->images[i];
        /* Straight alpha in the canvas's channel order is what its fast blitters take. */
        uint32_t *pixels = SDL_malloc((size_t)it->width * (size_t)it->height * 4);
        SDL_ConvertPixels(it->width, it->height, SDL_PIXELFORMAT_RGBA32, it->rgba, it->width * 4,
                          SDL_PIXELFORMAT_ARGB8888, pixels, it->width * 4);
        textures[i] = SDL_CreateTexture(renderer, i ? SDL_PIXELFORMAT_ARGB8888 : SDL_PIXELFORMAT_XRGB8888,
                                        SDL_TEXTUREACCESS_STATIC, it->width, it->height);
        require(textures[i], SDL_GetError());
        SDL_UpdateTexture(textures[i], NULL, pixels, it->width * 4);
        SDL_SetTextureBlendMode(textures[i], i ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
        SDL_SetTextureScaleMode(textures[i], i && scene->smooth ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST);
        SDL_free(pixels);
    }
}

void renderer_draw(const stage *scene, const pose *poses) {
    SDL_RenderTexture(renderer, textures[0], NULL, NULL);
    for (const pose *p = poses; p < poses + scene->actor_count; p++) {
        const image *it = &scene->images[p->image];
        SDL_FRect box = {(float)p->x, (float)p->y, (float)(it->width * p->scale), (float)(it->height * p->scale)};
        if (p->degrees == 0) SDL_RenderTexture(renderer, textures[p->image], NULL, &box);
        else SDL_RenderTextureRotated(renderer, textures[p->image], NULL, &box, p->degrees, NULL, SDL_FLIP_NONE);
    }
    SDL_RenderPresent(renderer);
}

const uint32_t *renderer_pixels(void) { return canvas->pixels; }
#endif
