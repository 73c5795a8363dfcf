/* Iterated local search. It finds good rules early, and proves nothing. */
#ifndef LOCAL_H
#define LOCAL_H

#include "grid.h"

/* A negative max_size sets no limit. NULL without memory. */
Searcher *local_new(Grid *, int max_size, uint64_t seed);

#endif
