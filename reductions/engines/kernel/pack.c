/* The loops are plain, so that compilers turn them into vector code. */
#include "pack.h"

#define TILE 512

/* Set `bit` in the flags of the cells that hold 1, and return something other than 0 if a cell
   holds neither value. The lowest set bit of `one` tells a 1 from a 0 without a comparison. */
#define DEFINE_READER(name, Cell)                                                                 \
    static inline Word name(const char *cells, ptrdiff_t step, size_t count, Word one, int bit,   \
                            unsigned char *flags) {                                               \
        const int shift = sizeof(Cell) == 1 ? 0 : lowest_bit(one);                                \
        const unsigned char mark = (unsigned char)(1 << bit);                                     \
        Cell stray = 0;                                                                           \
        for (size_t i = 0; i < count; i++) {                                                      \
            Cell cell;                                                                            \
            memcpy(&cell, cells + (ptrdiff_t)i * step, sizeof cell);                              \
            const Cell all = (Cell)(0 - (cell >> shift & 1));                                     \
            stray |= cell ^ (all & (Cell)one);                                                    \
            flags[i] |= (unsigned char)all & mark;                                                \
        }                                                                                         \
        return stray;                                                                             \
    }
DEFINE_READER(read_1, uint8_t)
DEFINE_READER(read_2, uint16_t)
DEFINE_READER(read_4, uint32_t)
DEFINE_READER(read_8, uint64_t)

/* Adjacent cells get a copy of the loop in which the step is a constant. */
#define READ(size)                                                          \
    (step == size ? read_##size(cells, size, count, one, bit, flags)        \
                  : read_##size(cells, step, count, one, bit, flags))

VECTORISED static Word read_cells(const Matrix *matrix, const char *cells, ptrdiff_t step,
                                  size_t count, int bit, unsigned char *flags) {
    const size_t size = matrix->cell_size;
    const Word one = matrix->one;
    return size == 1 ? READ(1) : size == 2 ? READ(2) : size == 4 ? READ(4) : READ(8);
}

static const char *cell_at(const Matrix *matrix, size_t row, size_t column) {
    return matrix->cells + (ptrdiff_t)row * matrix->row_step +
           (ptrdiff_t)column * matrix->column_step;
}

/* Eight rows fold into one byte for each column, and eight such bytes make a column's word. */
static bool pack_by_rows(const Matrix *matrix, unsigned char *packed) {
    const size_t words = words_for(matrix->rows);
    unsigned char bytes[8][TILE];
    Word stray = 0;
    for (size_t w = 0; w < words; w++)
        for (size_t first = 0; first < matrix->columns; first += TILE) {
            const size_t count = MIN(matrix->columns - first, TILE);
            for (int b = 0; b < 8; b++) memset(bytes[b], 0, count);
            for (size_t row = 64 * w; row < MIN(64 * w + 64, matrix->rows); row++)
                stray |= read_cells(matrix, cell_at(matrix, row, first), matrix->column_step, count,
                                    row % 8, bytes[row / 8 % 8]);
            for (size_t i = 0; i < count; i++)
                for (int b = 0; b < 8; b++) packed[((first + i) * words + w) * 8 + b] = bytes[b][i];
        }
    return !stray;
}

static bool pack_by_columns(const Matrix *matrix, unsigned char *packed) {
    unsigned char flags[TILE];
    Word stray = 0;
    for (size_t column = 0; column < matrix->columns; column++)
        for (size_t first = 0; first < matrix->rows; first += TILE) {
            const size_t count = MIN(matrix->rows - first, TILE);
            memset(flags, 0, TILE);
            stray |= read_cells(matrix, cell_at(matrix, first, column), matrix->row_step, count, 0,
                                flags);
            /* The product collects the lowest bits of eight bytes in its top byte. */
            for (size_t i = 0; i < 8 * words_for(count); i++)
                *packed++ = (unsigned char)(load_word(flags + 8 * i) * 0x0102040810204080u >> 56);
        }
    return !stray;
}

bool pack_matrix(const Matrix *matrix, unsigned char *packed) {
    const bool by_columns =
        matrix->columns == 1 || llabs(matrix->row_step) < llabs(matrix->column_step);
    return by_columns ? pack_by_columns(matrix, packed) : pack_by_rows(matrix, packed);
}
