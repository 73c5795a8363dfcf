/* Sets of rows, and arrays that grow. */
#ifndef RULES_COMMON_H
#define RULES_COMMON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef uint64_t Word;

static inline int count_bits(Word word) {
#ifdef __GNUC__
    return __builtin_popcountll(word);
#else
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (int)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
#endif
}

static inline int lowest_bit(Word word) {
#ifdef __GNUC__
    return __builtin_ctzll(word);
#else
    return count_bits((word & (0 - word)) - 1);
#endif
}

static inline bool has(const Word *set, size_t row) { return set[row >> 6] >> (row & 63) & 1; }

/* A bit of a set that Python packed, which is little-endian on every machine. */
static inline bool packed_bit(const uint8_t *set, size_t row) {
    return set[row >> 3] >> (row & 7) & 1;
}

/* Zeroed, and never NULL for want of items. */
static inline void *allocate(size_t items, size_t size) { return calloc(items + 1, size); }

#endif
