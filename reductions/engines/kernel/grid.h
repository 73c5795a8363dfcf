/* A sample's chains as bitsets, for the band search and the local search.

   A cut is of interest only after a negative and before a positive. These are a chain's steps: each
   loses more positives than the one before, and excludes more negatives. Runs of steps make up at
   most a few dozen cells. A cell has a bitset of the positives that its first step loses, and one
   of the negatives that its last step excludes. Steps in between are reached row by row. */
#ifndef GRID_H
#define GRID_H

#include "slabs.h"
#include "table.h"

typedef struct {
    Index ends[2]; /* on each side, the step excludes the chain's `bits` before this position */
    int first;     /* the loosest variable that excludes more negatives than the step before */
    int variable;  /* the loosest that excludes all of this step's */
} Step;

typedef struct {
    Step *steps; /* steps[-1] excludes nothing */
    int count;
    int shift;      /* a cell has 2^shift steps */
    int first_cell; /* among the cells of all chains */
} Chain;

/* It never changes, so threads share it. Only Python's thread counts its users. */
typedef struct {
    int users;
    int chain_count, cell_count;
    Chain *chains;
    Step *steps;
    Side sides[2];
    Word *rows[2];  /* a weighted row has a bit for each binary digit of its weight */
    Weight unit[2]; /* the factor that all weights of a side share */
    Index *bits[2]; /* chain after chain, in the order in which they are excluded */
    Weight *prices; /* for each cell, the positives that it loses, in units */
} Grid;

/* Some of the rows, with the cost of each unit of theirs. */
typedef struct {
    const Grid *grid;
    Word *live[2];
    Weight unit[2];
    uint64_t *work;
} View;

/* Takes over the slabs. NULL without memory. */
Grid *grid_new(const Path *, Slabs *);
void grid_release(Grid *);

/* A view of no rows, which adds its work to the given count. False without memory. */
bool view_init(View *, const Grid *, uint64_t *work);
void view_free(View *);
/* Make the rows of `from` live on one side, and return their cost. */
Weight view_load(View *, int side, const Word *from);
/* The same, without the rows that a step of a chain excludes. */
Weight view_cut(View *, int side, const Word *from, int chain, int step);

typedef enum { LAST_CELL, LAST_STEP, BEST_STEP } Scan;

/* A step of a chain, up to the end of cell `top`, whose lost positives less its excluded negatives
   cost under `*limit`, or -1. It is the end of the last cell that may have one, or else the last or
   the best, and then `*limit` becomes its cost. `prices` are the cells' prices on any rows that
   include the live ones. */
int view_scan(const View *, int chain, int top, const Weight *prices, Weight *limit, Scan);

static inline int last_cell(const Chain *chain) { return (chain->count - 1) >> chain->shift; }

static inline int last_step(const Chain *chain, int cell) {
    return MIN((cell + 1) << chain->shift, chain->count) - 1;
}

/* The live rows of one side that a cell of all chains excludes, in units. */
static inline Weight view_count(const View *view, int s, int cell) {
    const Side *side = &view->grid->sides[s];
    Weight count;
    side->path->tally(side, view->live[s], &cell, 1, &count);
    *view->work += 8 + side->words / 4;
    return count;
}

#endif
