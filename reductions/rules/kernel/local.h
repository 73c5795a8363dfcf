/* Iterated local search for an "or" of conjunctions. It proves nothing, and Python recounts.
 *
 * A descent gives each condition in turn the best axis and threshold, with all others fixed. Each
 * round shakes one or two terms of the current rule, descends, and keeps the outcome unless it is
 * clearly worse.
 */
#ifndef RULES_LOCAL_H
#define RULES_LOCAL_H

#include "landscape.h"

/* Term t is conditions[t * size] and the sizes[t] - 1 after it. An absent term has size -1. */
typedef struct {
    int terms, size;
    int *sizes;
    Condition *conditions;
} Rule;

/* Replace the rule by the best one met in this much work, or this many rounds if that is less.
 * Returns false if memory runs out. */
bool improve(const Landscape *landscape, Rule *rule, uint64_t seed, int64_t work, int64_t rounds);

#endif
