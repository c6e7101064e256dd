#include "formats/lzw.h"

enum { MAX_BITS = 12, MAX_CODES = 1 << MAX_BITS, STRIDE = 16 };

typedef struct string {
    int32_t at; /* in the output; the single indexes lie just before it */
    int32_t length;
} string;

/* May write up to STRIDE bytes too many. The newest string ends with its own first byte, not yet copied when the
 * copy starts, so the last byte goes on its own. */
static void copy_string(uint8_t *to, const uint8_t *from, int length) {
    int done = 0;
    do {
        uint8_t piece[STRIDE];
        memcpy(piece, from + done, STRIDE);
        memcpy(to + done, piece, STRIDE);
        done += STRIDE;
    } while (done < length);
    to[length - 1] = from[length - 1];
}

bool lzw_decode(span codes, int literal_bits, uint8_t *out, size_t count) {
    if (literal_bits < 1 || literal_bits >= MAX_BITS) return false;
    const uint32_t clear = 1u << literal_bits;
    string table[MAX_CODES];
    uint8_t *literals = out - clear;
    for (uint32_t i = 0; i < clear; i++) {
        literals[i] = (uint8_t)i;
        table[i] = (string){(int32_t)i - (int32_t)clear, 1};
    }
    uint32_t known = clear + 2, bits = (uint32_t)literal_bits + 1;
    uint64_t read = 0, available = (uint64_t)codes.size * 8;
    for (size_t written = 0; written < count;) {
        uint32_t code = little32(codes.data + read / 8) >> read % 8 & ((1u << bits) - 1);
        read += bits;
        if (read > available || code >= known || code == clear + 1) return false;
        if (code == clear) {
            known = clear + 2;
            bits = (uint32_t)literal_bits + 1;
            continue;
        }
        string found = table[code];
        copy_string(out + written, out + found.at, found.length);
        if (known < MAX_CODES) {
            /* This string and the byte that will follow it. */
            table[known++] = (string){(int32_t)written, found.length + 1};
            if (known > 1u << bits) bits++;
        }
        written += (size_t)found.length;
    }
    return true;
}
