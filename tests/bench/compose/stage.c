/* PROGRAM STAGE PICTURE MILLISECONDS [SETTING]: prints a renderer's median time for a picture, and saves one. */
#define _POSIX_C_SOURCE 200809L
#include "stage.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

static double now_ms(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart * 1e3 / (double)frequency.QuadPart;
}
#else
#include <time.h>

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}
#endif

enum { WARM_UP = 5, FEWEST = 7, MOST = 20000 };

/* It steps through `frames` images from `first`, moves and spins by the tick, and wraps round the canvas. */
typedef struct actor {
    double first, frames, phase, x, y, dx, dy, scale, pulse, degrees, spin;
} actor;

void require(bool ok, const char *what) {
    if (ok) return;
    fprintf(stderr, "failed: %s\n", what);
    exit(1);
}

static void *read_array(FILE *file, size_t count, size_t size) {
    void *items = calloc(count + 1, size);
    require(items && fread(items, size, count, file) == count, "reading the stage");
    return items;
}

static actor *read_stage(const char *path, stage *scene) {
    FILE *file = fopen(path, "rb");
    require(file && fread(scene, sizeof(int32_t), 5, file) == 5 && scene->image_count <= MOST_IMAGES, path);
    for (image *it = scene->images; it < scene->images + scene->image_count; it++) {
        require(fread(it, sizeof(int32_t), 2, file) == 2, path);
        size_t count = (size_t)it->width * (size_t)it->height;
        it->rgba = read_array(file, count, 4);
        it->pixels = calloc(count, 4);
        require(it->pixels, "allocating");
        for (size_t i = 0; i < count; i++) {
            const uint8_t *p = it->rgba + i * 4;
            it->pixels[i] = p[3];
            for (int k = 0; k < 3; k++) it->pixels[i] = it->pixels[i] << 8 | (uint32_t)(p[k] * p[3] + 127) / 255;
        }
    }
    actor *actors = read_array(file, (size_t)scene->actor_count, sizeof *actors);
    fclose(file);
    return actors;
}

static double wrap(double value, double size) { return value - floor(value / size) * size; }

static pose pose_at(const stage *scene, const actor *a, int tick) {
    int index = (int)(a->first + wrap(a->phase + floor(tick / 4.0), a->frames));
    const image *art = &scene->images[index], *canvas = scene->images;
    return (pose){index, wrap(a->x + a->dx * tick, canvas->width) - floor(art->width * a->scale / 2),
                  wrap(a->y + a->dy * tick, canvas->height) - floor(art->height * a->scale / 2),
                  a->scale + wrap(a->pulse * (tick + a->x), 0.5), a->degrees + a->spin * tick};
}

void pose_matrix(const stage *scene, const pose *p, double m[6]) {
    double angle = p->degrees * 3.14159265358979323846 / 180, c = cos(angle) * p->scale, s = sin(angle) * p->scale;
    double x = scene->images[p->image].width / 2.0, y = scene->images[p->image].height / 2.0;
    m[0] = m[3] = c;
    m[1] = s;
    m[2] = -s;
    m[4] = p->x + x * p->scale - (c * x - s * y);
    m[5] = p->y + y * p->scale - (s * x + c * y);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void save_picture(const char *path, const image *canvas) {
    FILE *file = fopen(path, "wb");
    size_t count = (size_t)canvas->width * (size_t)canvas->height;
    require(file && fwrite(renderer_pixels(), 4, count, file) == count && !fclose(file), path);
}

int main(int count, char **arguments) {
    require(count >= 4, "usage: PROGRAM STAGE PICTURE MILLISECONDS [SETTING]");
    static stage scene;
    static double times[MOST];
    actor *actors = read_stage(arguments[1], &scene);
    pose *poses = calloc((size_t)scene.actor_count + 1, sizeof *poses);
    require(poses, "allocating");
    renderer_open(&scene, count > 4 ? (int)strtol(arguments[4], NULL, 10) : 0);

    double end = now_ms() + strtod(arguments[3], NULL);
    int timed = 0;
    for (int tick = 0; timed < FEWEST || (timed < MOST && now_ms() < end); tick++) {
        for (int i = 0; i < scene.actor_count; i++) poses[i] = pose_at(&scene, &actors[i], tick);
        double start = now_ms();
        renderer_draw(&scene, poses);
        if (tick > WARM_UP) times[timed++] = now_ms() - start;
        if (tick == WARM_UP) save_picture(arguments[2], scene.images);
    }
    qsort(times, (size_t)timed, sizeof *times, ascending);
    printf("%.5f\n", times[timed / 2]);
    free(poses);
    free(actors);
    return 0;
}
