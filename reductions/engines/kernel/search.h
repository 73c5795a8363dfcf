/* The branch and bound on bitsets. engines/search.py states the algorithm; search_node.c expands
   one node, and search.c walks the tree. */
#ifndef SEARCH_H
#define SEARCH_H

#include "table.h"

/* A rule, the rows that it still accepts, and the candidates that it may add, cheapest first.
   Child t takes candidate t and may add only earlier ones. */
typedef struct {
    const Table *table;
    Table *own_table; /* set once this node has a compacted table, which its subtree then uses */
    Word *live[2];
    Weight paid;     /* positives lost, and accepted negatives that are no longer in the table */
    Weight accepted; /* the weight of the live negatives */
    int rule_size;
    int count, next; /* candidates, and the next child to visit */
    int *columns;
    Weight *prices; /* the live positives that each would lose */
    Weight *bounds; /* no rule under that child costs less; NEVER if it needs no visit here */
    uint64_t review_at; /* the work after which compaction is next considered */
} Node;

typedef struct {
    Weight price, gain;
    int column;
} Candidate;

typedef struct {
    Node node;   /* the trial in progress. Its `columns` are those that it has taken */
    int caution; /* 0 between trials */
    int *kept, kept_count; /* the columns of the best trial */
    Weight kept_cost;
    int failures; /* trials since one improved on the target */
    uint64_t work, random;
} Trials;

typedef struct {
    Searcher base;
    int max_size; /* the number of variables, if the size is free */
    bool capped;
    bool root_expanded;
    int columns;
    size_t words[2]; /* room in each bitset */
    int *rule;
    Node *nodes;
    int depth; /* nodes on the stack */
    Word *scratch[2];
    Weight *gains;
    Candidate *sorted;
    int *buckets;
    Trials trials;
} Search;

/* Takes over the table. A negative max_size sets no limit. NULL without memory. */
Searcher *search_new(Table *, int max_size);

/* Price, filter and sort the given candidates for a node whose other fields are set. No rule under
   it accepts less than `unavoidable` of its live negatives. False if no child needs a visit. */
bool expand_node(Search *, Node *, const int *columns, int count, Weight unavoidable);
/* The index of the largest gain - caution * price, or -1 if none is above 0. */
int best_saving(const Weight *gains, const Weight *prices, int count, int caution);

/* Whether trials have had less than their share of the work, which falls while they fail. */
bool trial_is_due(const Search *);
/* Start, extend or finish a trial. */
void advance_trial(Search *);

/* The work of reading one side of some columns. */
static inline uint64_t reading_work(const Side *side, int columns) {
    return (uint64_t)columns * (2 + side->words / 6);
}

static inline void tally(Search *search, const Node *node, int s, const int *columns, int count,
                         Weight *out) {
    const Side *side = &node->table->sides[s];
    search->base.work += reading_work(side, count);
    side->path->tally(side, node->live[s], columns, count, out);
}

static inline Weight strip(Search *search, const Node *node, int s, const Word *live,
                           const int *columns, int count, Word *out) {
    const Side *side = &node->table->sides[s];
    search->base.work += reading_work(side, count + 2) / 2;
    return side->path->strip(side, live, columns, count, out);
}

#endif
