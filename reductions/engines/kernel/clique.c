/* A bitset clique search with a colouring bound, in degeneracy order.

   It is written for the graph itself: it grows an independent set, and a colour class is a clique
   of the graph, of which such a set can hold only one vertex. */
#include "clique.h"

typedef struct {
    Word *candidates;
    int *branches; /* the vertices to try, from the last to the first */
    int *colours;  /* a set among branches[i] and the earlier candidates has at most colours[i] */
    int count;
} Level;

typedef struct {
    Searcher base;
    int vertices;
    size_t words;
    int *names;       /* the caller's number for each vertex */
    Word *neighbours; /* one bitset for each vertex */
    Word *uncoloured, *open;
    Word *classes; /* the colour classes that need no branch */
    bool *spent;   /* for each of those, whether a conflict has used it */
    int *chosen;
    Level *levels; /* level d extends the first d chosen vertices */
    int depth;
} Clique;

static const Methods methods;

static inline Word *neighbours_of(const Clique *clique, int vertex) {
    return clique->neighbours + (size_t)vertex * clique->words;
}

static inline void flip(Word *set, int vertex) { set[vertex / 64] ^= (Word)1 << vertex % 64; }

static inline bool holds(const Word *set, int vertex) { return set[vertex / 64] >> vertex % 64 & 1; }

static void release(Searcher *searcher) {
    Clique *clique = (Clique *)searcher;
    for (int d = 0; clique->levels && d <= clique->vertices; d++) {
        free(clique->levels[d].candidates);
        free(clique->levels[d].branches);
        free(clique->levels[d].colours);
    }
    free(clique->levels);
    free(clique->names);
    free(clique->neighbours);
    free(clique->uncoloured);
    free(clique->open);
    free(clique->classes);
    free(clique->spent);
    free(clique->chosen);
    free(clique->base.solution);
    free(clique);
}

static Clique *allocate(int vertices) {
    Clique *clique = NEW(Clique, 1);
    if (!clique) return NULL;
    clique->base = (Searcher){.methods = &methods, .target = NEVER};
    clique->vertices = vertices;
    clique->words = words_for((size_t)vertices);
    clique->base.solution = NEW(int, vertices);
    clique->names = NEW(int, vertices);
    clique->neighbours = NEW(Word, (size_t)vertices * clique->words);
    clique->classes = NEW(Word, (size_t)vertices * clique->words);
    clique->spent = NEW(bool, vertices);
    clique->uncoloured = NEW(Word, clique->words);
    clique->open = NEW(Word, clique->words);
    clique->chosen = NEW(int, vertices);
    clique->levels = NEW(Level, vertices + 1);
    if (clique->base.solution && clique->names && clique->neighbours && clique->classes &&
        clique->spent && clique->uncoloured && clique->open && clique->chosen && clique->levels)
        return clique;
    release(&clique->base);
    return NULL;
}

static Level *level_at(Clique *clique, int depth) {
    Level *level = &clique->levels[depth];
    if (!level->candidates) {
        level->candidates = NEW(Word, clique->words);
        level->branches = NEW(int, clique->vertices);
        level->colours = NEW(int, clique->vertices);
    }
    return level->candidates && level->branches && level->colours ? level : NULL;
}

/* Move a greedy clique from the uncoloured vertices to `members`. False if none was left. */
static bool take_class(Clique *clique, Word *members) {
    const size_t words = clique->words;
    Word *open = clique->open, any = 0;
    memcpy(open, clique->uncoloured, words * sizeof(Word));
    for (size_t w = 0; w < words; w++) {
        Word taken = 0;
        for (Word left = open[w]; left;) {
            const Word *neighbours = neighbours_of(clique, 64 * (int)w + lowest_bit(left));
            taken |= left & (0 - left);
            left &= neighbours[w];
            for (size_t later = w + 1; later < words; later++) open[later] &= neighbours[later];
            clique->base.work += 4 + words / 2;
        }
        clique->uncoloured[w] ^= members[w] = taken;
        any |= taken;
    }
    return any != 0;
}

/* The one member of a class that is not barred: -1 if none is, -2 if several. */
static inline int sole_survivor(const Word *members, const Word *barred, size_t words) {
    int survivor = -1;
    for (size_t w = 0; w < words; w++) {
        const Word left = members[w] & ~barred[w];
        if (!left) continue;
        if (survivor >= 0 || left & (left - 1)) return -2;
        survivor = 64 * (int)w + lowest_bit(left);
    }
    return survivor;
}

/* Whether choosing this vertex forces choices in unspent classes until one class has none left.
   Then the vertex and those classes give no more than the classes alone, and it needs no branch. */
static bool absorb(Clique *clique, int vertex, int classes) {
    const size_t words = clique->words;
    Word *barred = clique->open;
    int *trail = clique->chosen + clique->depth, count = 0; /* room that no level uses yet */
    memcpy(barred, neighbours_of(clique, vertex), words * sizeof(Word));
    for (bool moved = true; moved;) {
        moved = false;
        clique->base.work += (uint64_t)classes * (2 + words);
        for (int c = 0; c < classes; c++) {
            if (clique->spent[c]) continue;
            const int survivor = sole_survivor(clique->classes + c * words, barred, words);
            if (survivor == -2) continue;
            clique->spent[c] = true;
            if (survivor == -1) return true;
            trail[count++] = c;
            for (size_t w = 0; w < words; w++) barred[w] |= neighbours_of(clique, survivor)[w];
            moved = true;
        }
    }
    while (count) clique->spent[trail[--count]] = false;
    return false;
}

/* Colour the candidates of the level at `depth`, and list those that could beat the target. */
static void colour(Clique *clique, Level *level) {
    const size_t words = clique->words;
    const Weight enough = clique->vertices - MIN(clique->base.target, clique->vertices) - clique->depth;
    memcpy(clique->uncoloured, level->candidates, words * sizeof(Word));
    level->count = 0;
    int classes = 0;
    for (; classes < enough; classes++) {
        if (!take_class(clique, clique->classes + classes * words)) return;
        clique->spent[classes] = false;
    }
    for (size_t w = 0; classes && w < words; w++)
        for (Word left = clique->uncoloured[w]; left; left &= left - 1) {
            const int vertex = 64 * (int)w + lowest_bit(left);
            if (absorb(clique, vertex, classes)) flip(clique->uncoloured, vertex);
        }
    Word *members = clique->classes;
    while (take_class(clique, members)) {
        classes++;
        for (size_t w = 0; w < words; w++)
            for (Word left = members[w]; left; left &= left - 1) {
                level->branches[level->count] = 64 * (int)w + lowest_bit(left);
                level->colours[level->count++] = classes;
            }
    }
}

/* Number the vertices from the last down, each time taking the one with most neighbours left. */
static bool number_vertices(Clique *clique, const uint32_t *ends, size_t edges) {
    const int vertices = clique->vertices;
    int *degrees = NEW(int, vertices), *numbers = clique->chosen;
    if (!degrees) return false;
    for (size_t i = 0; i < 2 * edges; i++)
        if (!holds(neighbours_of(clique, (int)ends[i]), (int)ends[i ^ 1])) {
            flip(neighbours_of(clique, (int)ends[i]), (int)ends[i ^ 1]);
            degrees[ends[i]]++;
        }
    for (int number = vertices; number--;) {
        int busiest = 0;
        for (int v = 0; v < vertices; v++) busiest = degrees[v] >= degrees[busiest] ? v : busiest;
        for (int v = 0; v < vertices; v++) degrees[v] -= holds(neighbours_of(clique, busiest), v);
        degrees[busiest] = -1;
        clique->names[number] = busiest;
        numbers[busiest] = number;
    }
    free(degrees);
    memset(clique->neighbours, 0, (size_t)vertices * clique->words * sizeof(Word));
    for (size_t i = 0; i < 2 * edges; i++) {
        Word *set = neighbours_of(clique, numbers[ends[i]]);
        if (!holds(set, numbers[ends[i ^ 1]])) flip(set, numbers[ends[i ^ 1]]);
    }
    return true;
}

Searcher *clique_new(int vertices, const uint32_t *ends, size_t edges) {
    Clique *clique = allocate(vertices);
    if (!clique) return NULL;
    Level *root = level_at(clique, 0);
    if (!root || !number_vertices(clique, ends, edges)) {
        release(&clique->base);
        return NULL;
    }
    for (int v = 0; v < vertices; v++) flip(root->candidates, v);
    colour(clique, root);
    clique->depth = 1;
    return &clique->base;
}

/* The least cover under the branches that are left at a level. */
static Weight level_bound(const Clique *clique, int depth) {
    const Level *level = &clique->levels[depth];
    return level->count ? clique->vertices - depth - level->colours[level->count - 1] : NEVER;
}

static bool step(Searcher *searcher) {
    Clique *clique = (Clique *)searcher;
    if (!clique->depth) return false;
    const int size = clique->depth;
    Level *level = &clique->levels[size - 1];
    if (level_bound(clique, size - 1) >= searcher->target) {
        clique->depth--;
        return true;
    }
    Level *child = level_at(clique, size);
    if (!child) return give_up(searcher);
    const int vertex = clique->chosen[size - 1] = level->branches[--level->count];
    flip(level->candidates, vertex);
    for (size_t w = 0; w < clique->words; w++)
        child->candidates[w] = level->candidates[w] & ~neighbours_of(clique, vertex)[w];
    if (clique->vertices - size < searcher->target) {
        for (int i = 0; i < size; i++) searcher->solution[i] = clique->names[clique->chosen[i]];
        record_solution(searcher, size, clique->vertices - size);
    }
    colour(clique, child);
    clique->depth++;
    searcher->work += 30;
    return true;
}

static Weight bound(const Searcher *searcher) {
    const Clique *clique = (const Clique *)searcher;
    Weight least = NEVER;
    for (int d = 0; d < clique->depth; d++) least = MIN(least, level_bound(clique, d));
    return least;
}

/* Give away all that is left at the highest level that has work, if a deeper level remains. */
static Searcher *split(Searcher *searcher) {
    Clique *clique = (Clique *)searcher;
    int depth = 0;
    while (depth < clique->depth && level_bound(clique, depth) >= searcher->target) depth++;
    Clique *copy = depth + 1 < clique->depth ? allocate(clique->vertices) : NULL;
    if (!copy) return NULL;
    Level *from = &clique->levels[depth], *to = level_at(copy, depth);
    if (!to) {
        release(&copy->base);
        return NULL;
    }
    const size_t vertices = (size_t)clique->vertices;
    memcpy(copy->names, clique->names, vertices * sizeof(int));
    memcpy(copy->neighbours, clique->neighbours, vertices * clique->words * sizeof(Word));
    memcpy(copy->chosen, clique->chosen, vertices * sizeof(int));
    const Level blank = *to;
    *to = *from;
    *from = blank;
    copy->base.target = searcher->target;
    copy->depth = depth + 1;
    return &copy->base;
}

static const Methods methods = {step, bound, split, release};
