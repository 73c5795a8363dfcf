/* Reasoning on colour classes, as a MaxSAT solver does on clauses.

   A set has at most one vertex of each class. Suppose that it has a given vertex, and one of every
   class: choices force others, and may leave some class with none. Then that vertex and the classes
   involved give no more than those classes alone, so the vertex needs no branch. Those classes are
   spent, since each such argument must have its own. */
#include "clique.h"

enum { NONE = -1, SEVERAL = -2 };

/* The vertices that are still possible after so many choices. */
static inline Word *alive_after(const Clique *clique, int choices) {
    return clique->alive + (size_t)choices * clique->words;
}

/* The one member of a class that is alive, or NONE or SEVERAL. */
static inline int sole_survivor(const Word *members, const Word *alive, size_t words) {
    Word any = 0, several = 0;
    size_t at = 0;
    for (size_t w = 0; w < words; w++) {
        const Word left = members[w] & alive[w];
        several |= (left & (left - 1)) | (any ? left : 0);
        at = left ? w : at;
        any |= left;
    }
    return several ? SEVERAL : any ? 64 * (int)at + lowest_bit(any) : NONE;
}

/* Make a choice, after which its neighbours are not alive. Returns the new number of choices. */
static inline int choose(Clique *clique, int choices, int vertex) {
    const size_t words = clique->words;
    const Word *before = alive_after(clique, choices), *neighbours = neighbours_of(clique, vertex);
    Word *after = alive_after(clique, choices + 1);
    for (size_t w = 0; w < words; w++) after[w] = before[w] & ~neighbours[w];
    clique->trail[choices] = vertex;
    clique->base.work += 8 + words;
    return choices + 1;
}

/* Spend the emptied class, and those whose choices led to that. */
static void spend(Clique *clique, int choices, int emptied) {
    const size_t words = clique->words;
    Word *involved = memcpy(clique->open, class_at(clique, emptied), words * sizeof(Word));
    while (--choices > 0) {
        const Word *before = alive_after(clique, choices), *after = before + words;
        const Word *members = class_at(clique, clique->class_of[clique->trail[choices]]);
        Word removed = 0;
        for (size_t w = 0; w < words; w++) removed |= involved[w] & before[w] & ~after[w];
        for (size_t w = 0; removed && w < words; w++) involved[w] |= members[w];
    }
    for (size_t w = 0; w < words; w++) clique->alive[w] &= ~involved[w];
}

/* Choose a vertex and all that it forces, breadth first, which keeps conflicts short. Returns the
   number of choices, or 0 after a conflict. */
static int propagate(Clique *clique, int choices, int vertex) {
    const size_t words = clique->words;
    int next = choices;
    for (choices = choose(clique, choices, vertex); next < choices; next++) {
        const Word *before = alive_after(clique, next), *after = before + words;
        for (size_t w = 0; w < words; w++)
            for (Word removed = before[w] & ~after[w]; removed;) {
                const int c = clique->class_of[64 * (int)w + lowest_bit(removed)];
                const Word *members = class_at(clique, c);
                removed &= ~members[w];
                clique->base.work += 6 + words;
                if (clique->chosen_in[c] == clique->attempt) continue;
                const int survivor = sole_survivor(members, alive_after(clique, choices), words);
                if (survivor == SEVERAL) continue;
                if (survivor == NONE) {
                    spend(clique, choices, c);
                    return 0;
                }
                clique->chosen_in[c] = clique->attempt;
                choices = choose(clique, choices, survivor);
            }
    }
    return choices;
}

bool absorb(Clique *clique, int vertex) {
    clique->attempt++;
    int choices = propagate(clique, 0, vertex);
    for (int i = 0; choices && i < clique->single_count; i++) {
        const int single = clique->singles[i], c = clique->class_of[single];
        if (clique->chosen_in[c] == clique->attempt || !holds(clique->alive, single)) continue;
        clique->chosen_in[c] = clique->attempt;
        choices = propagate(clique, choices, single);
    }
    return !choices;
}
