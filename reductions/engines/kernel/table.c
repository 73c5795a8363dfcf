#include "table.h"

#define LINE_WORDS 8
#define FEW_WORDS 2

Word *words_new(size_t count) {
    Word *block = NEW(Word, count + LINE_WORDS);
    if (!block) return NULL;
    const size_t skipped = LINE_WORDS - (uintptr_t)block / sizeof(Word) % LINE_WORDS;
    block[skipped - 1] = skipped;
    return block + skipped;
}

void words_free(Word *words) {
    if (words) free(words - words[-1]);
}

size_t count_rows(const Word *rows, size_t words) {
    size_t count = 0;
    for (size_t w = 0; w < words; w++) count += (size_t)count_bits(rows[w]);
    return count;
}

void fit_side(Side *side, const Path *path, size_t words) {
    side->path = words <= FEW_WORDS ? path->scalar : path;
    side->words = (words + side->path->lanes - 1) / side->path->lanes * side->path->lanes;
}

void table_free(Table *table) {
    if (!table) return;
    for (int s = 0; s < 2; s++) {
        words_free(table->sides[s].cells);
        words_free(table->sides[s].weights);
        words_free(table->rows[s]);
    }
    free(table->variables);
    free(table);
}

/* Rows of one weight that move from some words of a source column to the start of a new word. */
typedef struct {
    Word weight;
    const Word *mask;
    size_t from, words, to;
} Run;

/* Give each run its place, and allocate the side. Its cells are left for `copy_column`. */
static bool lay_out(Table *table, int s, Run *runs, size_t count) {
    Side *side = &table->sides[s];
    size_t words = 0;
    bool weighted = false;
    for (size_t r = 0; r < count; r++) {
        runs[r].to = words;
        words += words_for(count_rows(runs[r].mask, runs[r].words));
        weighted |= runs[r].weight != 1;
    }
    fit_side(side, table->path, words);
    side->cells = words_new(side->words * (size_t)table->columns);
    side->weights = weighted ? words_new(side->words) : NULL;
    table->rows[s] = words_new(side->words);
    if (!side->cells || !table->rows[s] || (weighted && !side->weights)) return false;
    for (size_t r = 0; r < count; r++) {
        table->path->gather(runs[r].mask, runs[r].mask, runs[r].words, table->rows[s] + runs[r].to);
        for (size_t w = runs[r].to; weighted && w < words && table->rows[s][w]; w++)
            side->weights[w] = runs[r].weight;
    }
    return true;
}

static void copy_column(Table *table, int s, int column, const Word *source, const Run *runs,
                        size_t count) {
    Word *out = table->sides[s].cells + (size_t)column * table->sides[s].words;
    for (const Run *run = runs; run < runs + count; run++)
        table->path->gather(source + run->from, run->mask, run->words, out + run->to);
}

static Table *empty_table(const Path *path, int columns) {
    Table *table = NEW(Table, 1);
    if (!table) return NULL;
    table->path = path;
    table->columns = columns;
    table->variables = NEW(int, columns);
    if (table->variables) return table;
    free(table);
    return NULL;
}

static bool load_side(Table *table, int s, const unsigned char *packed, size_t words,
                      const Layer *layers, size_t count) {
    Run *runs = NEW(Run, count);
    Word *zeros = NEW(Word, words * (count + 1));
    bool done = runs && zeros;
    for (size_t r = 0; done && r < count; r++) {
        Word *mask = zeros + words * (r + 1);
        for (size_t w = 0; w < words; w++) mask[w] = load_word(layers[r].rows + 8 * w);
        runs[r] = (Run){(Word)layers[r].weight, mask, 0, words, 0};
    }
    done = done && lay_out(table, s, runs, count);
    for (int column = 0; done && column < table->columns; column++, packed += 8 * words) {
        for (size_t w = 0; w < words; w++) zeros[w] = ~load_word(packed + 8 * w);
        copy_column(table, s, column, zeros, runs, count);
    }
    free(runs);
    free(zeros);
    return done;
}

Table *table_new(const Path *path, const unsigned char *packed, size_t words, int columns,
                 Layer *const layers[2], const int layer_counts[2]) {
    Table *table = empty_table(path, columns);
    if (!table) return NULL;
    for (int column = 0; column < columns; column++) table->variables[column] = column;
    for (int s = 0; s < 2; s++)
        if (!load_side(table, s, packed, words, layers[s], (size_t)layer_counts[s])) {
            table_free(table);
            return NULL;
        }
    return table;
}

static bool compact_side(Table *table, int s, const Side *old, const Word *keep,
                         const int *columns) {
    Run *runs = NEW(Run, old->weights ? old->words : 1);
    if (!runs) return false;
    size_t count = 0;
    for (size_t w = 0; w < old->words; w++) {
        if (!keep[w]) continue;
        const Word weight = old->weights ? old->weights[w] : 1;
        if (!count || runs[count - 1].weight != weight)
            runs[count++] = (Run){weight, keep + w, w, 0, 0};
        runs[count - 1].words = w + 1 - runs[count - 1].from;
    }
    const bool done = lay_out(table, s, runs, count);
    for (int i = 0; done && i < table->columns; i++)
        copy_column(table, s, i, old->cells + (size_t)columns[i] * old->words, runs, count);
    free(runs);
    return done;
}

Table *table_compact(const Table *old, Word *const keep[2], const int *columns, int count) {
    Table *table = empty_table(old->path, count);
    if (!table) return NULL;
    for (int i = 0; i < count; i++) table->variables[i] = old->variables[columns[i]];
    for (int s = 0; s < 2; s++)
        if (!compact_side(table, s, &old->sides[s], keep[s], columns)) {
            table_free(table);
            return NULL;
        }
    return table;
}
