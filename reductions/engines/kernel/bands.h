/* The band search: branch and bound for rules of a few conditions.

   A pick is a chain with a band of its steps. It is taken to lose what its first step loses and
   exclude what its last one excludes, so a few wide picks stand for many rules. The last condition
   is not picked but scanned for, and the picks are halved for as long as the scan finds one.
   bands.c walks the tree, and bands_node.c works on one node. */
#ifndef BANDS_H
#define BANDS_H

#include "grid.h"

typedef struct {
    int chain, first, last;
} Pick;

/* A chain that may still be added, up to the end of its cell `top`. */
typedef struct {
    int chain, top;
    Weight reach; /* it excludes no more of the live negatives than this */
} Opening;

typedef struct {
    Pick pick;
    Weight key, reach;
    Weight bound; /* no rule under this child costs less; NEVER if another thread has it */
} Child;

/* A node that picks sorts its children by the rows that they exclude, and each may add only those
   before it. A node that scans has two children, which take the halves of one pick. */
typedef struct {
    Pick *picks;
    int size;
    View view;
    Weight paid, accepted; /* the positives that the picks lose, and the live negatives */
    Opening *openings;
    int opening_count;
    const Weight *prices; /* for `view_scan` */
    Weight *own_prices;
    Child *children;
    int count, next;
    int halved; /* the index of that pick, or -1 at a node that picks */
} BandNode;

typedef struct {
    Searcher base;
    Grid *grid;
    int max_size;
    Weight positives;
    BandNode *nodes;
    int depth, most_depth;
    bool started;
    View scratch;
    Weight *largest; /* the largest reaches so far, falling */
    int *holders;    /* and their chains */
} Bands;

/* NULL without memory. */
Searcher *bands_new(Grid *, int max_size);

/* Give a node its children, from its other fields. False if it has none that need a visit. */
bool list_picks(Bands *, BandNode *);
bool scan_last(Bands *, BandNode *);
/* Set a node's live negatives from its picks. */
void load_negatives(BandNode *);

#endif
