#include "support/wide.h"

#include <stdlib.h>
#include <windows.h>

wchar_t *widen(const char *text) {
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = malloc(length * sizeof *wide);
    if (wide) MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

char *narrow(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = malloc(size);
    if (bytes) WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, size, NULL, NULL);
    return bytes;
}

wchar_t *widen_path(const char *path) {
    wchar_t *given = widen(*path ? path : ".");
    wchar_t *full = given ? _wfullpath(NULL, given, 0) : NULL;
    free(given);
    if (!full || !wcsncmp(full, L"\\\\?\\", 4) || !wcsncmp(full, L"\\\\.\\", 4)) return full;
    size_t length = wcslen(full) + 8;
    wchar_t *prefixed = malloc(length * sizeof *prefixed);
    if (prefixed) {
        BOOL shared = full[0] == L'\\';
        wcscpy_s(prefixed, length, shared ? L"\\\\?\\UNC" : L"\\\\?\\");
        wcscat_s(prefixed, length, full + shared);
    }
    free(full);
    return prefixed;
}
