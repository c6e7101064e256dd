#include "cli/pack/literals.h"

#include <string.h>

static const char SPACE[] = " \t\r\n\v\f";
static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/* The length of `[[` or `[==[` at `at`, or with ']' of its counterpart. 0 if there is none. */
static size_t long_bracket(const char *at, char bracket) {
    if (*at != bracket) return 0;
    size_t level = strspn(at + 1, "=");
    return at[level + 1] == bracket ? level + 2 : 0;
}

static char *take_long_string(literal_scan *scan) {
    size_t length = long_bracket(scan->at, '[');
    char *text = scan->at + length, *end = text;
    while (*end && long_bracket(end, ']') != length) end++;
    scan->at = *end ? end + length : end;
    *end = 0;
    return text;
}

static char *take_quoted_string(literal_scan *scan) {
    char quote = *scan->at, *text = scan->at, *end = text, *at = text + 1;
    while (*at && *at != quote) {
        if (*at == '\\' && at[1] && strchr("\\\"'", at[1])) at++;
        *end++ = *at++;
    }
    scan->at = *at ? at + 1 : at;
    *end = 0;
    return text;
}

static void skip_blanks(literal_scan *scan) {
    for (;;) {
        scan->at += strspn(scan->at, SPACE);
        if (strncmp(scan->at, "--", 2) != 0) return;
        scan->at += 2;
        if (long_bracket(scan->at, '[')) take_long_string(scan);
        else scan->at += strcspn(scan->at, "\r\n");
    }
}

static bool is_token(const char *at, size_t length, const char *token) {
    return length == strlen(token) && !strncmp(at, token, length);
}

static void pass_token(literal_scan *scan) {
    const char *token = scan->at;
    size_t length = strspn(token, *token == '.' ? "." : *token == '=' ? "=" : LETTERS);
    if (!length) length = 1;
    scan->at += length;
    if (*token == '(' || is_token(token, length, "=")) return;
    scan->computes_modules |= scan->coming == LITERAL_REQUIRED;
    if (is_token(token, length, "require")) scan->coming = LITERAL_REQUIRED;
    else if (is_token(token, length, "load") || is_token(token, length, "frames")) scan->coming = LITERAL_LOADED;
    else scan->coming = is_token(token, length, "..") ? LITERAL_PIECE : LITERAL_OTHER;
}

bool literal_next(literal_scan *scan, literal *out) {
    for (skip_blanks(scan); *scan->at; skip_blanks(scan)) {
        bool quoted = *scan->at == '"' || *scan->at == '\'';
        if (!quoted && !long_bracket(scan->at, '[')) {
            pass_token(scan);
            continue;
        }
        out->text = quoted ? take_quoted_string(scan) : take_long_string(scan);
        skip_blanks(scan);
        out->use = strncmp(scan->at, "..", 2) != 0 ? scan->coming : LITERAL_PIECE;
        scan->coming = LITERAL_OTHER;
        return true;
    }
    return false;
}
