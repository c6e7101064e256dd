/* Monitors and DPI. All is in real pixels, whatever DPI mode the process has. */
#pragma once
#include <stdbool.h>
#include <windows.h>

/* Makes this thread see real pixels, and returns what screen_restore needs to undo that. */
HANDLE screen_use_real_pixels(void);
/* The same, for the pixels that a window sees. */
HANDLE screen_use_pixels_of(HWND window);
void screen_restore(HANDLE mode);

int screen_dpi(HWND window);
/* Of the window's monitor, or with NULL the primary one. */
MONITORINFO screen_monitor(HWND window);
MONITORINFO screen_monitor_at(POINT point);
/* How far a frame of these styles reaches beyond each edge of the client area; left and top are negative. */
RECT screen_frame(DWORD style, DWORD extended_style, int dpi);
