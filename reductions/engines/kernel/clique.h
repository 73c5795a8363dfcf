/* Minimum vertex cover, as the largest clique of the complement: a bitset search with a colouring
   bound, in degeneracy order.

   It is written for the graph itself: it grows an independent set, and a colour class is a clique
   of the graph, of which such a set can hold only one vertex. */
#ifndef CLIQUE_H
#define CLIQUE_H

#include "searcher.h"

typedef struct {
    Word *candidates;
    int *branches; /* the vertices to try, from the last to the first */
    int *colours;  /* a set among branches[i] and the earlier candidates has at most colours[i] */
    int count;
} Level;

typedef struct {
    Searcher base;
    int vertices;
    bool sparse; /* whether vertices of degree 1 turn up often enough to look for */
    size_t words;
    int *names;       /* the caller's number for each vertex */
    Word *neighbours; /* one bitset for each vertex */
    Word *uncoloured, *open;
    Word *classes; /* the colour classes that need no branch */
    int *class_of; /* for each of their members */
    int *singles, single_count; /* the members that are alone in their class */
    /* For `absorb`: the vertex and the choices that it forced, and what was alive before each.
       At first that is the members of the classes that are not spent. */
    int *trail;
    Word *alive;
    uint64_t attempt, *chosen_in; /* for each class, the last attempt that chose a member */
    int *chosen;
    Level *levels; /* level d extends the first d chosen vertices */
    int depth;
} Clique;

/* Edge i joins ends[2i] and ends[2i + 1], which differ. A solution lists the vertices outside a
   cover, and costs the size of that cover. NULL without memory. */
Searcher *clique_new(int vertices, const uint32_t *ends, size_t edges);
/* Colour the candidates of the deepest level, and list those that could beat the target. */
void colour_level(Clique *, int depth);
/* Whether a vertex outside the classes adds nothing to them. If so, some of them are spent. */
bool absorb(Clique *, int vertex);

static inline Word *class_at(const Clique *clique, int number) {
    return clique->classes + (size_t)number * clique->words;
}

static inline Word *neighbours_of(const Clique *clique, int vertex) {
    return clique->neighbours + (size_t)vertex * clique->words;
}

static inline void flip(Word *set, int vertex) { set[vertex / 64] ^= (Word)1 << vertex % 64; }

static inline bool holds(const Word *set, int vertex) {
    return set[vertex / 64] >> vertex % 64 & 1;
}

#endif
