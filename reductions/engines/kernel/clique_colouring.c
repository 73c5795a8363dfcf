/* The clique search's bound: a greedy colouring, tightened by unit propagation. */
#include "clique.h"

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
    int *trail = clique->chosen + clique->depth - 1, count = 0; /* room that no level uses yet */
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

void colour_level(Clique *clique, int depth) {
    Level *level = &clique->levels[depth];
    const size_t words = clique->words;
    /* With no more classes than this, the candidates cannot beat the target. */
    const Weight enough = clique->vertices - MIN(clique->base.target, clique->vertices) - depth;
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
