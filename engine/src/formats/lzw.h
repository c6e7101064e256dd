/* GIF's LZW. giflib's is not used, because it alone takes longer than all of ffmpeg on flat-coloured animation: it
 * follows a chain of prefixes for every pixel, where this one copies each string from where it last appeared. */
#pragma once
#include "formats/bytes.h"

/* The spare bytes that must follow the input, and surround the output. */
enum { LZW_MARGIN = 4096 + 32 };

/* Decodes `count` indexes. False if the codes are wrong, or end too soon. */
bool lzw_decode(span codes, int literal_bits, uint8_t *out, size_t count);
