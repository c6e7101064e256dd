/* Between UTF-8 and Windows' UTF-16. Each returns a new string to free, or NULL for lack of memory. */
#pragma once
#include <stdbool.h>
#include <wchar.h>

/* Bytes that are not UTF-8 become U+FFFD. */
wchar_t *widen(const char *text);
char *narrow(const wchar_t *text);
/* An absolute path with the \\?\ prefix, which the file functions take at any length. */
wchar_t *widen_path(const char *path);

/* Of UTF-8: text may not be cut before such a byte. */
static inline bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }
