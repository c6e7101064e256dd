/* sample X Y MS: prints "time rrggbb" for a pixel of the X display, now and whenever it changes during MS.
 * Times are milliseconds on the monotonic clock. */
#define _POSIX_C_SOURCE 200809L
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

int main(int count, char **arguments) {
    Display *display = count == 4 ? XOpenDisplay(NULL) : NULL;
    if (!display) return 2;
    int x = atoi(arguments[1]), y = atoi(arguments[2]);
    double end = now() + atof(arguments[3]);
    unsigned long last = ~0UL;
    do {
        XImage *image = XGetImage(display, DefaultRootWindow(display), x, y, 1, 1, AllPlanes, ZPixmap);
        unsigned long color = XGetPixel(image, 0, 0) & 0xFFFFFF;
        XDestroyImage(image);
        if (color != last) printf("%.3f %06lx\n", now(), color), fflush(stdout);
        last = color;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    } while (now() < end);
    XCloseDisplay(display);
    return 0;
}
