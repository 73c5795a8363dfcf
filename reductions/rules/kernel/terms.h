/* The list of all conjunctions that a best "or" may need.
 *
 * Rows are regrouped so that positives come first, and all rows of one word have one weight.
 * Left out are terms that accept no positive, that alone cost as much as the target, that accept
 * the same rows as another, or whose last variable excludes no negative.
 */
#ifndef RULES_TERMS_H
#define RULES_TERMS_H

#include "common.h"

/* The loops that count bits are built twice where the instruction for it may be absent. */
#if defined(__x86_64__) && defined(__GLIBC__) && (__GNUC__ >= 6 || __clang_major__ >= 14)
#define COUNTING __attribute__((target_clones("popcnt", "default")))
#else
#define COUNTING
#endif

/* Rows of one class that each add `weight` to their own. */
typedef struct {
    int64_t weight;
    const uint8_t *rows;
} Layer;

/* A conjunction is its parent and one more variable. The first is the empty one. */
typedef struct {
    int32_t parent, variable, size;
    int64_t positives, negatives;
} Term;

typedef struct {
    size_t words, positive_words;
    int64_t *weights; /* Of each word. */
    int variables, max_size;
    Word *columns;
    Term *terms;
    Word *covers;
    size_t count, room, most;
    int32_t *table; /* Open hashing of covers: a term's index plus 1. */
    size_t table_size;
    size_t parent; /* The term being extended, by `variable` next. */
    int variable;
} Terms;

typedef enum { RUNNING, FINISHED, TOO_MANY } Progress;

static inline int64_t weigh_but(const Terms *list, const Word *rows, const Word *but, size_t from,
                                size_t to) {
    int64_t total = 0;
    for (; from < to; from++) total += list->weights[from] * count_bits(rows[from] & ~but[from]);
    return total;
}

static inline const Word *cover_of(const Terms *list, size_t term) {
    return list->covers + term * list->words;
}

/* `layers` holds the positive ones first. Returns false if memory runs out. */
bool terms_start(Terms *list, size_t rows, int variables, const uint8_t *packed,
                 const Layer *layers, int positive_layers, int layer_count, int max_size,
                 size_t most_bytes);
/* List more, shortest first, until `*work` is used up. */
Progress terms_extend(Terms *list, int64_t target, int64_t *work);
void terms_free(Terms *list);

#endif
