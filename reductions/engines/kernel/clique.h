/* Minimum vertex cover, as the largest clique of the complement graph. */
#ifndef CLIQUE_H
#define CLIQUE_H

#include "searcher.h"

/* Edge i joins ends[2i] and ends[2i + 1], which differ. A solution lists the vertices outside a
   cover, and costs the size of that cover. NULL without memory. */
Searcher *clique_new(int vertices, const uint32_t *ends, size_t edges);

#endif
