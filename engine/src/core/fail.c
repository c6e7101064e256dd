#include "core/fail.h"

#include <stdarg.h>
#include <stdio.h>

void explain(flip_error *err, const char *format, ...) {
    if (!err) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}
