#include "fuzz/target.h"

/* Mends the checksums first, which no mutation would get right. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static crc_table table;
    if (!table.slices[0][1]) crc_table_fill(&table);
    uint8_t *copy = size ? malloc(size) : NULL;
    if (!copy) return -1;
    span png = {memcpy(copy, data, size), size};
    chunk piece;
    for (size_t at = PNG_SIGNATURE_SIZE; png_next(png, &at, &piece);) {
        uint32_t crc = png_crc(&table, (span){piece.type, 4 + piece.body.size});
        for (size_t i = 1; i <= 4; i++, crc >>= 8) copy[at - i] = (uint8_t)crc;
    }
    int verdict = play(png, FORMAT_PNG);
    free(copy);
    return verdict;
}
