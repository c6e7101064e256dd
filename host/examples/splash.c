/* splash SOURCE SECONDS: a splash that keeps moving while its program is busy.
 *
 *   gcc host/examples/splash.c -I include -L lib -lflipbook -o splash.exe    (in the release folder) */
#include "flipbook.h"

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

int main(int count, char **arguments) {
    flip_error err = {"usage: splash SOURCE SECONDS"};
    flip_engine *splash = count == 3 ? flip_show(arguments[1], NULL, &err) : NULL;
    if (!splash) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    Sleep(atoi(arguments[2]) * 1000); /* your slow start goes here */
    flip_destroy(splash);
    return 0;
}
