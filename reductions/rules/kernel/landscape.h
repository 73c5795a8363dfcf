/* A sample, laid out so that the best condition for any set of rows is quick to find.
 *
 * An axis is a chain of thresholds or one plain variable, and the condition (axis, level) holds in
 * the rows whose rank on the axis exceeds the level. Each axis is cut into a few bins. One pass
 * over the rows sums their gains by bin, which prices a coarse threshold on every axis at once.
 * The exact threshold is then sought among the rows of the two bins beside it.
 */
#ifndef RULES_LANDSCAPE_H
#define RULES_LANDSCAPE_H

#include "common.h"

typedef struct {
    int32_t axis, level;
} Condition;

typedef struct {
    uint32_t *ranks, *order; /* Of a chain: each row's rank, and the rows by rank. */
    Word *column;            /* Of a plain variable. */
    size_t first;            /* Its bins are first, first + 1, ..., in order of rank. */
    int bins;
    int fullest; /* Rows do not list this bin: its sum is what the others leave. */
} Axis;

typedef struct {
    size_t rows, words, bins;
    int axis_count;
    Axis *axes;
    double *gains; /* What accepting a row saves: its weight, or minus that for a negative. */
    double positive_weight, negative_weight;
    Word *positives, *everything;
    size_t *bin_start; /* Where a bin's rows start in its axis's order. */
    size_t *row_start; /* A row's bins are row_bins[row_start[row]] up to the next row's. */
    uint32_t *row_bins;
} Landscape;

/* A question to `best_condition`, with the memory that it works in. */
typedef struct {
    const Word *rows;
    double favour;  /* A positive row counts this many times its gain. */
    int64_t anchor; /* A row that the condition must accept, or -1. */
    int only_axis;  /* The one axis to look at, or -1. */
    int also_axis;  /* An axis to search exactly even if another's bins look better, or -1. */
    double *sums;   /* One for each bin. */
    int64_t *work;
} Query;

/* Chains come first among the axes. Returns NULL if memory runs out. */
Landscape *landscape_new(size_t rows, const double *gains, int chains, const uint32_t **ranks,
                         const uint32_t *lengths, int plain, const uint8_t *packed);
void landscape_free(Landscape *landscape);

/* The rows that satisfy a condition. */
void landscape_column(const Landscape *landscape, Condition condition, Word *rows);

/* The condition that leaves the most gain among the query's rows, and that gain. Its axis is -1
 * if none beats leaving them all. */
double best_condition(const Landscape *landscape, const Query *query, Condition *best);

#endif
