/* A sample as bitsets, with its positives and negatives apart, and smaller copies of it. */
#ifndef TABLE_H
#define TABLE_H

#include "counting.h"

enum { POSITIVE, NEGATIVE };

typedef struct {
    const Path *path;
    int columns;
    int *variables; /* the sample's variable for each column */
    Side sides[2];
    Word *rows[2]; /* the bits of each side that are rows, not padding */
} Table;

/* Rows that each add `weight`. A row may be in several layers, and then weighs their sum. */
typedef struct {
    Weight weight;
    const unsigned char *rows;
} Layer;

/* From packed columns in which a set bit is a 1, and each side's layers. NULL without memory. */
Table *table_new(const Path *, const unsigned char *packed, size_t words, int columns,
                 Layer *const layers[2], const int layer_counts[2]);
/* A copy with only these rows and columns. NULL without memory. */
Table *table_compact(const Table *, Word *const keep[2], const int *columns, int count);
void table_free(Table *);

/* Zeroed words that start on a cache line, or NULL. */
Word *words_new(size_t count);
void words_free(Word *);
/* Choose a side's path, and round its columns up to whole vectors of that path. */
void fit_side(Side *, const Path *, size_t words);
size_t count_rows(const Word *rows, size_t words);

#endif
