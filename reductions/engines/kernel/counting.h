/* The inner loops of the bitset search, compiled once for each instruction set. */
#ifndef COUNTING_H
#define COUNTING_H

#include "searcher.h"

typedef struct Path Path;

/* The positive or the negative rows of a table. A set bit marks a row that the column excludes.
   All rows of one word weigh the same. */
typedef struct {
    const Path *path;
    size_t words;    /* in each column: a multiple of the path's lanes */
    Word *cells;     /* column after column */
    Word *weights;   /* one for each word, or NULL if every row weighs 1 */
} Side;

struct Path {
    const char *name;
    size_t lanes;       /* words in a vector */
    const Path *scalar; /* the path for sides of very few words */
    /* For each column, the weight of the live rows that it excludes. */
    void (*tally)(const Side *, const Word *live, const int *columns, int count, Weight *out);
    /* Write the live rows that none of the columns excludes, and return their weight. */
    Weight (*strip)(const Side *, const Word *live, const int *columns, int count, Word *out);
    /* Move the bits that the mask selects to the front of `out`, which has room for just those. */
    void (*gather)(const Word *bits, const Word *mask, size_t words, Word *out);
};

/* The paths that this processor can run, fastest first. NULL past the last. */
const Path *available_path(int index);

#endif
