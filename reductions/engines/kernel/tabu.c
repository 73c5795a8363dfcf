/* Tabu search for a large independent set. It finds small covers early, and proves nothing.

   A move adds a vertex and drops its neighbours from the set. It takes one with the fewest of
   those, and a dropped vertex may not return for a few moves. */
#include "tabu.h"

#define MOVES_A_STEP 64
/* Once in so many moves the vertex is a random one. */
#define KICK 256

typedef struct {
    Searcher base;
    int vertices, size;
    size_t *starts; /* vertex v has the neighbours from starts[v] to starts[v + 1] */
    int *neighbours;
    int *blockers;     /* for each vertex, its neighbours in the set */
    uint64_t *free_at; /* the move from which it may be added: never while it is in the set */
    int *choices;
    uint64_t moves, random;
} Tabu;

#define IN_SET UINT64_MAX

static const Methods methods;

static void release(Searcher *searcher) {
    Tabu *tabu = (Tabu *)searcher;
    free(tabu->starts);
    free(tabu->neighbours);
    free(tabu->blockers);
    free(tabu->free_at);
    free(tabu->choices);
    free(tabu->base.solution);
    free(tabu);
}

Searcher *tabu_new(int vertices, const uint32_t *ends, size_t edges) {
    Tabu *tabu = NEW(Tabu, 1);
    if (!tabu) return NULL;
    *tabu = (Tabu){.base = {.methods = &methods, .target = NEVER, .solution = NEW(int, vertices)},
                   .vertices = vertices,
                   .starts = NEW(size_t, vertices + 2),
                   .neighbours = NEW(int, 2 * edges),
                   .blockers = NEW(int, vertices),
                   .free_at = NEW(uint64_t, vertices),
                   .choices = NEW(int, vertices)};
    if (!tabu->base.solution || !tabu->starts || !tabu->neighbours || !tabu->blockers ||
        !tabu->free_at || !tabu->choices) {
        release(&tabu->base);
        return NULL;
    }
    for (size_t i = 0; i < 2 * edges; i++) tabu->starts[ends[i] + 2]++;
    for (int v = 0; v < vertices; v++) tabu->starts[v + 2] += tabu->starts[v + 1];
    for (size_t i = 0; i < 2 * edges; i++)
        tabu->neighbours[tabu->starts[ends[i] + 1]++] = (int)ends[i ^ 1];
    return &tabu->base;
}

static void count_in(Tabu *tabu, int vertex, int change) {
    const size_t begin = tabu->starts[vertex], end = tabu->starts[vertex + 1];
    for (size_t i = begin; i < end; i++) tabu->blockers[tabu->neighbours[i]] += change;
    tabu->size += change;
    tabu->base.work += 2 * (end - begin);
}

/* A vertex that may be added and has the fewest blockers, or with `any` whichever. -1 if none. */
static int next_vertex(Tabu *tabu, bool any) {
    int count = 0, fewest = INT32_MAX;
    for (int v = 0; v < tabu->vertices; v++) {
        const int blockers = any ? 0 : tabu->blockers[v];
        if (blockers > fewest || tabu->free_at[v] > tabu->moves) continue;
        count = blockers < fewest ? 0 : count;
        fewest = blockers;
        tabu->choices[count++] = v;
    }
    tabu->base.work += 30 + 2 * (uint64_t)tabu->vertices;
    return count ? tabu->choices[next_random(&tabu->random) % (unsigned)count] : -1;
}

static void move(Tabu *tabu) {
    const int vertex = next_vertex(tabu, ++tabu->moves % KICK == 0);
    if (vertex < 0) return;
    for (size_t i = tabu->starts[vertex]; tabu->blockers[vertex]; i++) {
        const int other = tabu->neighbours[i];
        if (tabu->free_at[other] != IN_SET) continue;
        tabu->free_at[other] = tabu->moves + 2 + next_random(&tabu->random) % 4;
        count_in(tabu, other, -1);
    }
    tabu->free_at[vertex] = IN_SET;
    count_in(tabu, vertex, 1);
}

static bool step(Searcher *searcher) {
    Tabu *tabu = (Tabu *)searcher;
    for (int i = 0; i < MOVES_A_STEP; i++) {
        move(tabu);
        if (tabu->vertices - tabu->size >= searcher->target) continue;
        for (int v = 0, size = 0; v < tabu->vertices; v++)
            if (tabu->free_at[v] == IN_SET) searcher->solution[size++] = v;
        record_solution(searcher, tabu->size, tabu->vertices - tabu->size);
    }
    return true;
}

static Weight bound(const Searcher *searcher) {
    (void)searcher;
    return 0;
}

static Searcher *split(Searcher *searcher) {
    (void)searcher;
    return NULL;
}

static const Methods methods = {step, bound, split, release};
