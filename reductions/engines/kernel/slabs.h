/* A sample as chains of nested variables, for the sweep search. A plain variable is a chain of one.

   A chain lists the rows that it can exclude, in the order in which its variables exclude them.
   A rule cuts each list somewhere, and excludes the rows before the cuts. A set of rules, a box,
   allows each chain a range of cuts. The rows inside that range are the chain's slab. */
#ifndef SLABS_H
#define SLABS_H

#include "searcher.h"

typedef uint32_t Index;

/* The cuts from `begin` to `end`, both allowed, as positions in the entries of all chains. */
typedef struct {
    Index begin, end;
} Range;

typedef struct {
    Index row : 31;
    Index cut_after : 1; /* the next entry needs a tighter variable. In a tie positives lead */
} Entry;

/* Where a row stands in a chain. */
typedef struct {
    Index chain, position;
} Place;

typedef struct {
    /* The most and the least that F falls when one chain moves its cut past this row. They differ
       if another slab holds the row too, and are 0 once it is surely excluded. */
    Weight most, least;
} Gain;

typedef struct {
    Weight weight; /* the fall in F when the row is excluded: below 0 for a positive */
    Index slabs;   /* the slabs that hold it */
    Index kills;   /* the chains that exclude it under every rule of the box */
} Row;

typedef struct {
    int users;
    Index chains, rows;
    Index *starts; /* chain c has the entries from starts[c] to starts[c + 1] */
    Entry *entries;
    Index *names;   /* for each row, its number in the sample */
    int *variables; /* for each entry, the loosest variable that excludes it */
    int *taken;     /* for each chain, the variable that a cut at its start stands for, or -1 */
    int *fixed;     /* the rule's variables from chains that are no longer listed */
    int fixed_count;
    Index *row_starts; /* row r has the places from row_starts[r] to row_starts[r + 1] */
    Place *places;
    Index *ranking; /* the rows in the order for packing cores, the first `positives` positive */
    Index positives;

    /* The box that is loaded, and what follows from it. */
    Range *box;
    Row *states;
    Gain *gains;
    Weight paid;      /* the rows that every rule of the box gets wrong */
    size_t undecided; /* the entries in slabs whose rows are not surely excluded */
    uint64_t work;    /* entries touched since the search last collected this count */
} Slabs;

/* Room for a sample, which `slabs_add_chain` fills. NULL without memory. */
Slabs *slabs_new(const Weight *weights, Index rows, Index chains, size_t entries);
/* Append a chain. Its variable k is `variables[k]`, and excludes `rows[i]` iff `ranks[i] <= k`.
   Without `rows` that is row i, and without `ranks` all ranks are 0. False without memory. */
bool slabs_add_chain(Slabs *, const int *variables, Index length, const Index *rows,
                     const Index *ranks, Index count);
/* Load the box of all rules, after the last chain is added. */
void slabs_finish(Slabs *);
/* A copy of the loaded box with just its undecided rows and open chains. NULL without memory. */
Slabs *slabs_compact(Slabs *);
/* List each row's places and rank the rows, unless that is done. False without memory. */
bool slabs_index_rows(Slabs *);
void slabs_release(Slabs *);

/* Change one chain's range in the loaded box. */
void slabs_move(Slabs *, Index chain, Range);

/* The variable that a cut stands for, or -1 if it leaves the chain out of the rule. */
static inline int cut_variable(const Slabs *slabs, Index chain, Index cut) {
    return cut == slabs->starts[chain] ? slabs->taken[chain] : slabs->variables[cut - 1];
}

/* Whether every rule of the loaded box has a variable of this chain. */
static inline bool in_rule(const Slabs *slabs, Index chain) {
    return cut_variable(slabs, chain, slabs->box[chain].begin) >= 0;
}

/* The weights of the positives and of the negatives that are undecided in a slab. */
typedef struct {
    Weight price, gain;
} Stakes;

static inline Stakes slab_stakes(Slabs *slabs, Index chain) {
    const Range range = slabs->box[chain];
    Stakes stakes = {0, 0};
    for (Index i = range.begin; i < range.end; i++) {
        const Gain gain = slabs->gains[slabs->entries[i].row];
        stakes.price -= MIN(gain.least, 0);
        stakes.gain += MAX(gain.most, 0);
    }
    slabs->work += range.end - range.begin;
    return stakes;
}

static inline bool is_undecided(const Row *row) { return row->slabs && !row->kills; }

#endif
