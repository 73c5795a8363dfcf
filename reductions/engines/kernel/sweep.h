/* The sweep search: branch and bound over boxes of rules, by halving one chain's range.
   Its time goes with the number of zeros, not of variables, so it suits numeric columns and samples
   with few zeros a row. sweep.c walks the tree; the other sweep files each work on one box. */
#ifndef SWEEP_H
#define SWEEP_H

#include "slabs.h"

typedef struct {
    Slabs *slabs;
    Range *box;
    Weight bound;
} Pending;

/* A core of several positives. Each of them has a list of links to the cores that it is in. */
typedef struct {
    Weight weight;
    Index passed_by; /* the last chain whose trimming passed one of its positives */
} Core;

typedef struct {
    Index core, before; /* link 0 ends a list */
} Link;

typedef struct {
    Searcher base;
    int max_size;
    Pending *stack;
    size_t depth, capacity;

    /* The local search: a rule of the box on top of the stack, which moves one cut at a time. */
    bool descending;
    uint64_t descent_work;
    Index *cuts;
    Index *hits; /* for each row, the chains that exclude it under that rule */
    Weight descent_cost;

    /* The core bound. */
    Weight *spare;    /* for each row, the weight that no core has used */
    Index *order;     /* negatives, from those in the fewest slabs up */
    Index *first;     /* for each chain, no positive before this position has weight to spare */
    Index *needed;    /* for each chain, the position up to which a core needs a positive */
    Index *members;   /* the positives of that core */
    Core *cores;
    Index core_count;
    Link *links;
    size_t link_count, link_capacity;
    Index *last_links; /* for each row */
} Sweep;

/* Takes over the slabs. A negative max_size sets no limit. NULL without memory. */
Searcher *sweep_new(Slabs *, int max_size);

/* How many more chains the rules of the loaded box may use. Below 0 if they use too many. */
int size_left(const Sweep *, const Slabs *);
/* Whether some rule of the loaded box is too large. */
bool size_binds(const Sweep *, const Slabs *);
/* Drop the cuts that leave too much to too few other chains. False if that is all of them. */
bool trim_by_size(Sweep *, Slabs *);
/* Drop the cuts that are dominated or too dear. False if no rule of the box beats the target. */
bool trim_box(Sweep *, Slabs *);
/* A lower bound from disjoint cores. If it is below the target, the box is trimmed by it too. */
Weight bound_by_cores(Sweep *, Slabs *);
/* Start the local search from the loosest rule of the box, and offer that rule. */
void start_descent(Sweep *, Slabs *);
/* Make one pass of the moves that help most, and offer the rule. False if none helps. */
bool descend(Sweep *, Slabs *);

#endif
