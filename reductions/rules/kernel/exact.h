/* Branch and bound for the best "or" of at most so many listed terms.
 *
 * The terms of any rule can be ordered so that each accepts at least as many new positives as any
 * later one would in its place. So a node sorts its candidates by new positives, and a child may
 * take only those after its own. A rule under that child saves at most the new positives of as many
 * candidates as it has room for, less the new negatives of any one of its terms.
 */
#ifndef RULES_EXACT_H
#define RULES_EXACT_H

#include "terms.h"

typedef struct {
    int64_t positives, negatives; /* The weight that the term adds at this node. */
    size_t term;
} Candidate;

typedef struct {
    Candidate *candidates;
    size_t count, room, next;
    Word *covered;
    int64_t missed, accepted; /* The positives not covered, and the negatives that are. */
} Node;

typedef struct {
    Terms list;
    enum { LISTING, WEEDING, BRANCHING } phase;
    int terms, depth;
    Node *nodes;
    size_t weeded; /* The root's first `count` candidates are kept, of this many. */
    size_t unweeded;
    int64_t target;
    size_t *best;
    int best_terms; /* -1 if the last call found no rule below its target. */
} Exact;

/* `list` must have been started. Returns false if memory runs out. */
bool exact_start(Exact *search, int terms);
/* Look for rules that cost less than `target`, which may fall from call to call. */
Progress exact_advance(Exact *search, int64_t target, int64_t work);
void exact_free(Exact *search);

#endif
