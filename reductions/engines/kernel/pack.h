/* From an array of zeros and ones to packed columns. */
#ifndef PACK_H
#define PACK_H

#include "searcher.h"

typedef struct {
    const char *cells;
    size_t rows, columns;
    ptrdiff_t row_step, column_step; /* in bytes */
    size_t cell_size;                /* 1, 2, 4 or 8 */
    Word one;                        /* the bits of a cell that holds 1 */
} Matrix;

/* Write each column as whole little-endian words. False if some cell is neither 0 nor 1. */
bool pack_matrix(const Matrix *, unsigned char *packed);

#endif
