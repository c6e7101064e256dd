#include "support/report.h"

#include "support/wide.h"

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

void describe(flip_error *err, const char *format, ...) {
    if (!err) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
}

flip_result fail_windows(flip_error *err, const char *subject) {
    wchar_t sentence[256] = L"";
    DWORD code = GetLastError();
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK, NULL,
                   code, 0, sentence, ARRAYSIZE(sentence), NULL);
    char *cause = narrow(sentence);
    describe(err, "%s: %s(Windows error %lu)", subject, cause ? cause : "", code);
    free(cause);
    return FLIP_E_IO;
}

char *text_vformat(const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = malloc(size);
    if (text) vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}
