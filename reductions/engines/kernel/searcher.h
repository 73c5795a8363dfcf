/* What the kernel's searches have in common. Each runs in small steps, so that Python can stop
   it, and can hand part of its work to a copy on another thread. Copies share no memory. */
#ifndef SEARCHER_H
#define SEARCHER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "observer.h"

typedef uint64_t Word;
/* Callers keep a sample's total weight below 2^58, so that small sums cannot overflow. */
typedef int64_t Weight;
#define NEVER INT64_MAX

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* A zeroed array, or NULL. An empty one is still a valid pointer. */
#define NEW(type, count) ((type *)calloc((size_t)(count) + 1, sizeof(type)))

/* For a static function of plain loops, which the compiler can turn into wider vector code. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 8
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

typedef struct Searcher Searcher;

typedef struct {
    /* Do a little work, and add its amount to `work`. False once nothing is left. */
    bool (*step)(Searcher *);
    /* No solution that is still to be visited costs less. NEVER if there is none. */
    Weight (*bound)(const Searcher *);
    /* A new searcher that takes over some of what is left, or NULL if nothing can be spared. */
    Searcher *(*split)(Searcher *);
    void (*release)(Searcher *);
} Methods;

struct Searcher {
    const Methods *methods;
    Weight target; /* only solutions that cost less are of interest */
    int *solution;
    int solution_size;
    bool improved;
    bool out_of_memory;
    /* Roughly nanoseconds, but counted and not timed, so that a run repeats exactly. */
    uint64_t work;
    Observer *observer; /* or NULL. A search that has one is not split */
};

/* Note that the first `size` items of `solution` now cost `cost`. */
static inline void record_solution(Searcher *searcher, int size, Weight cost) {
    searcher->solution_size = size;
    searcher->target = cost;
    searcher->improved = true;
}

/* Stop the search for want of memory. Returns false, for a step to pass on. */
static inline bool give_up(Searcher *searcher) {
    searcher->out_of_memory = true;
    return false;
}

static inline void observe(Searcher *searcher, int event) {
    if (searcher->observer && !observer_add(searcher->observer, event)) give_up(searcher);
}

static inline void observe_split(Searcher *searcher, int variable) {
    observe(searcher, SPLIT);
    observe(searcher, variable);
}

static inline unsigned next_random(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(*state >> 33);
}

static inline size_t words_for(size_t bits) { return (bits + 63) / 64; }

/* Packed columns cross from Python as little-endian bytes. Compilers make this one load. */
static inline Word load_word(const unsigned char *at) {
    return (Word)at[0] | (Word)at[1] << 8 | (Word)at[2] << 16 | (Word)at[3] << 24 |
           (Word)at[4] << 32 | (Word)at[5] << 40 | (Word)at[6] << 48 | (Word)at[7] << 56;
}

static inline int count_bits(Word word) {
#if defined(__GNUC__) && (defined(__aarch64__) || defined(__POPCNT__))
    return __builtin_popcountll(word);
#else
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (int)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
#endif
}

/* The position of the lowest set bit of a word that is not 0. */
static inline int lowest_bit(Word word) {
#ifdef __GNUC__
    return __builtin_ctzll(word);
#else
    return count_bits(~word & (word - 1));
#endif
}

#endif
