#ifndef TABU_H
#define TABU_H

#include "searcher.h"

/* Its arguments and solutions are those of `clique_new`. NULL without memory. */
Searcher *tabu_new(int vertices, const uint32_t *ends, size_t edges);

#endif
