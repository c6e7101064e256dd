#pragma once

static inline int min_int(int a, int b) { return a < b ? a : b; }
static inline int max_int(int a, int b) { return a > b ? a : b; }
/* `least` wins if the two cross. */
static inline int clamp_int(int value, int least, int most) { return max_int(least, min_int(value, most)); }
/* From 0 to count - 1, for a negative value too. */
static inline int wrap_int(int value, int count) { return (value % count + count) % count; }
