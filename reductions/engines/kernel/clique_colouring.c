/* The clique search's bound: a greedy colouring, tightened by clique_conflicts.c. */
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

/* Prepare the classes, which are all that `uncoloured` leaves of the candidates, for `absorb`. */
static void index_classes(Clique *clique, const Word *candidates, int classes) {
    clique->single_count = 0;
    for (int c = 0; c < classes; c++) {
        int size = 0, member = 0;
        for (size_t w = 0; w < clique->words; w++)
            for (Word left = class_at(clique, c)[w]; left; left &= left - 1, size++)
                clique->class_of[member = 64 * (int)w + lowest_bit(left)] = c;
        if (size == 1) clique->singles[clique->single_count++] = member;
        clique->base.work += 2 * (clique->words + (size_t)size);
    }
    for (size_t w = 0; w < clique->words; w++)
        clique->alive[w] = candidates[w] & ~clique->uncoloured[w];
}

void colour_level(Clique *clique, int depth) {
    Level *level = &clique->levels[depth];
    const size_t words = clique->words;
    /* With no more classes than this, the candidates cannot beat the target. */
    const Weight enough = clique->vertices - MIN(clique->base.target, clique->vertices) - depth;
    memcpy(clique->uncoloured, level->candidates, words * sizeof(Word));
    level->count = 0;
    int classes = 0;
    for (; classes < enough; classes++)
        if (!take_class(clique, class_at(clique, classes))) return;
    Word any = 0;
    for (size_t w = 0; w < words; w++) any |= clique->uncoloured[w];
    if (!any) return;
    index_classes(clique, level->candidates, classes);
    for (size_t w = 0; classes && w < words; w++)
        for (Word left = clique->uncoloured[w]; left; left &= left - 1) {
            const int vertex = 64 * (int)w + lowest_bit(left);
            if (absorb(clique, vertex)) flip(clique->uncoloured, vertex);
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
