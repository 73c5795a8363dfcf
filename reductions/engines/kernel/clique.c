/* The clique search's walk. */
#include "clique.h"

static const Methods methods;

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
    free(clique->class_of);
    free(clique->singles);
    free(clique->trail);
    free(clique->chosen_in);
    free(clique->alive);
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
    clique->class_of = NEW(int, vertices);
    clique->singles = NEW(int, vertices);
    clique->trail = NEW(int, vertices);
    clique->chosen_in = NEW(uint64_t, vertices);
    clique->alive = NEW(Word, ((size_t)vertices + 2) * clique->words);
    clique->uncoloured = NEW(Word, clique->words);
    clique->open = NEW(Word, clique->words);
    clique->chosen = NEW(int, vertices);
    clique->levels = NEW(Level, vertices + 1);
    if (clique->base.solution && clique->names && clique->neighbours && clique->classes &&
        clique->class_of && clique->singles && clique->trail && clique->chosen_in &&
        clique->alive && clique->uncoloured && clique->open &&
        clique->chosen && clique->levels)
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
    colour_level(clique, 0);
    clique->sparse = edges < 5 * (size_t)vertices;
    clique->depth = 1;
    return &clique->base;
}

/* The least cover under the branches that are left at a level. */
static Weight level_bound(const Clique *clique, int depth) {
    const Level *level = &clique->levels[depth];
    return level->count ? clique->vertices - depth - level->colours[level->count - 1] : NEVER;
}

/* A candidate with at most one neighbour among the candidates, or -1. Some best set has it. */
static int sure_choice(Clique *clique, const Word *candidates) {
    const size_t words = clique->words;
    for (size_t w = 0; w < words; w++)
        for (Word left = candidates[w]; left; left &= left - 1) {
            const int vertex = 64 * (int)w + lowest_bit(left);
            const Word *neighbours = neighbours_of(clique, vertex);
            Word once = 0, twice = 0;
            for (size_t i = 0; i < words; i++) {
                const Word common = neighbours[i] & candidates[i];
                twice |= (common & (common - 1)) | (once ? common : 0);
                once |= common;
            }
            clique->base.work += 2 + words;
            if (!twice) return vertex;
        }
    return -1;
}

/* Choose a candidate of the deepest level, and open the next level. NULL without memory. */
static Level *choose(Clique *clique, int vertex) {
    Level *level = &clique->levels[clique->depth - 1], *child = level_at(clique, clique->depth);
    if (!child) return NULL;
    clique->chosen[clique->depth - 1] = vertex;
    clique->depth++;
    flip(level->candidates, vertex);
    for (size_t w = 0; w < clique->words; w++)
        child->candidates[w] = level->candidates[w] & ~neighbours_of(clique, vertex)[w];
    child->count = 0;
    clique->base.work += 30;
    return child;
}

static bool step(Searcher *searcher) {
    Clique *clique = (Clique *)searcher;
    if (!clique->depth) return false;
    Level *level = &clique->levels[clique->depth - 1];
    if (level_bound(clique, clique->depth - 1) >= searcher->target) {
        clique->depth--;
        return true;
    }
    int vertex = level->branches[--level->count];
    level = choose(clique, vertex);
    while (level && clique->sparse && (vertex = sure_choice(clique, level->candidates)) >= 0)
        level = choose(clique, vertex);
    if (!level) return give_up(searcher);
    const int size = clique->depth - 1;
    if (clique->vertices - size < searcher->target) {
        for (int i = 0; i < size; i++) searcher->solution[i] = clique->names[clique->chosen[i]];
        record_solution(searcher, size, clique->vertices - size);
    }
    colour_level(clique, size);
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
    copy->sparse = clique->sparse;
    copy->depth = depth + 1;
    return &copy->base;
}

static const Methods methods = {step, bound, split, release};
