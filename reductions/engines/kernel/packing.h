/* Finding small cores, on bitsets of a box's positives. sweep_cores.c says what a core is.

   For each slab that holds it, a negative needs one of the positives that come before it there.
   Those sets are intersected, the smallest first, and any that would leave nothing is put off for
   the next positive. So each positive serves many slabs, and is the least useful one that does. */
#ifndef PACKING_H
#define PACKING_H

#include "slabs.h"

/* A set has a bit for each positive, and a chain has up to 140 sets. */
#define MOST_POSITIVES 16383
#define MOST_CHAINS 1024
/* Negatives that are in more slabs than this seldom repay the search for a core. */
#define MOST_NEEDS 64

/* A set of positives: its size in the high bits, so that needs sort by it, and then its number. */
typedef uint32_t Need;

typedef struct {
    Index row;
    Index first, count; /* among the needs */
    bool sorted;
} Negative;

typedef struct {
    size_t words;
    Word *sets;
    Word *spare;         /* the positives that have weight to spare */
    Index *positives;    /* the row of each bit, from the least useful up */
    Index *places;       /* for each positive row its bit, and for each negative its next need */
    Negative *negatives; /* from the easiest to serve up */
    Index negative_count;
    Need *needs;
} Packing;

/* List the sets and needs of the loaded box. False without memory. */
bool packing_init(Packing *, Slabs *);
void packing_free(Packing *);
/* Fill `members` with at most `most` spare positives that make a core with the negative. Returns
   their number, or 0 if the core would be larger, or -1 if there is none. */
int find_core(Packing *, Slabs *, Negative *, int most, Index *members);

/* Note that a positive has no more weight to spare. */
static inline void use_up(Packing *packing, Index row) {
    packing->spare[packing->places[row] / 64] ^= (Word)1 << packing->places[row] % 64;
}

#endif
