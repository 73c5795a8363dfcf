/* Building a grid. */
#include "grid.h"

#define MOST_CELLS 64
#define DIGITS 64

void grid_release(Grid *grid) {
    if (!grid || --grid->users) return;
    for (int s = 0; s < 2; s++) {
        words_free(grid->sides[s].cells);
        words_free(grid->sides[s].weights);
        words_free(grid->rows[s]);
        free(grid->bits[s]);
    }
    free(grid->chains);
    free(grid->steps);
    free(grid->prices);
    free(grid);
}

static int side_of(const Slabs *slabs, Index row) {
    return slabs->states[row].weight > 0 ? NEGATIVE : POSITIVE;
}

/* Row r has the bits from bits[starts[r]] to bits[starts[r + 1]], on its own side. */
typedef struct {
    size_t *starts;
    Index *bits;
} RowBits;

static void find_units(Grid *grid, const Slabs *slabs) {
    for (Index r = 0; r < slabs->rows; r++) {
        Weight *unit = &grid->unit[side_of(slabs, r)];
        for (Weight other = llabs(slabs->states[r].weight); other && other != *unit;) {
            const Weight rest = *unit % other;
            *unit = other;
            other = rest;
        }
    }
    for (int s = 0; s < 2; s++) grid->unit[s] = MAX(grid->unit[s], 1);
}

static Word units_of(const Grid *grid, const Slabs *slabs, Index row) {
    const Weight weight = llabs(slabs->states[row].weight), unit = grid->unit[side_of(slabs, row)];
    return weight == unit ? 1 : (Word)(weight / unit);
}

/* Turn the number of bits for each digit into its first bit, which starts a word. */
static bool lay_out_side(Grid *grid, const Path *path, int s, size_t *digits) {
    Side *side = &grid->sides[s];
    size_t words = 0;
    for (int d = 0; d < DIGITS; d++) words += words_for(digits[d]);
    if (words > INT32_MAX / 64) return false;
    const bool weighted = words > words_for(digits[0]);
    fit_side(side, path, words);
    side->weights = weighted ? words_new(side->words) : NULL;
    grid->rows[s] = words_new(side->words);
    if (!grid->rows[s] || (weighted && !side->weights)) return false;
    for (size_t d = 0, w = 0; d < DIGITS; d++) {
        const size_t end = w + words_for(digits[d]);
        for (digits[d] = 64 * w; w < end; w++)
            if (weighted) side->weights[w] = (Word)1 << d;
    }
    return true;
}

static bool place_rows(Grid *grid, const Path *path, const Slabs *slabs, RowBits *rows) {
    size_t next[2][DIGITS] = {{0}};
    find_units(grid, slabs);
    if (!(rows->starts = NEW(size_t, slabs->rows + 1))) return false;
    for (Index r = 0; r < slabs->rows; r++) {
        rows->starts[r + 1] = rows->starts[r];
        for (Word left = units_of(grid, slabs, r); left; left &= left - 1, rows->starts[r + 1]++)
            next[side_of(slabs, r)][lowest_bit(left)]++;
    }
    Index *bit = rows->bits = NEW(Index, rows->starts[slabs->rows]);
    if (!bit || !lay_out_side(grid, path, POSITIVE, next[POSITIVE]) ||
        !lay_out_side(grid, path, NEGATIVE, next[NEGATIVE]))
        return false;
    for (Index r = 0; r < slabs->rows; r++)
        for (Word left = units_of(grid, slabs, r); left; left &= left - 1, bit++) {
            const int s = side_of(slabs, r);
            *bit = (Index)next[s][lowest_bit(left)]++;
            grid->rows[s][*bit / 64] |= (Word)1 << *bit % 64;
        }
    return true;
}

/* List each chain's bits and steps. A chain that excludes no negative is left out. */
static bool list_steps(Grid *grid, const Slabs *slabs, const RowBits *rows) {
    const Index entries = slabs->starts[slabs->chains];
    size_t sizes[2] = {0, 0};
    for (Index i = 0; i < entries; i++) {
        const Index row = slabs->entries[i].row;
        sizes[side_of(slabs, row)] += rows->starts[row + 1] - rows->starts[row];
    }
    if (MAX(sizes[POSITIVE], sizes[NEGATIVE]) > INT32_MAX) return false;
    for (int s = 0; s < 2; s++) grid->bits[s] = NEW(Index, sizes[s]);
    grid->chains = NEW(Chain, slabs->chains);
    Step *step = grid->steps = NEW(Step, entries / 2 + 2 * (size_t)slabs->chains);
    if (!grid->bits[POSITIVE] || !grid->bits[NEGATIVE] || !grid->chains || !step) return false;
    Index ends[2] = {0, 0};
    for (Index c = 0; c < slabs->chains; c++, step++) {
        *step = (Step){{ends[POSITIVE], ends[NEGATIVE]}, -1, -1};
        Chain chain = {.steps = step + 1, .first_cell = grid->cell_count};
        int before = POSITIVE;
        for (Index i = slabs->starts[c]; i < slabs->starts[c + 1]; i++) {
            const Index row = slabs->entries[i].row;
            const int s = side_of(slabs, row), variable = slabs->variables[i];
            for (size_t b = rows->starts[row]; b < rows->starts[row + 1]; b++)
                grid->bits[s][ends[s]++] = rows->bits[b];
            if (s == NEGATIVE) {
                if (before == POSITIVE) (++step)->first = variable;
                *step = (Step){{ends[POSITIVE], ends[NEGATIVE]}, step->first, variable};
            }
            before = s;
        }
        if (!(chain.count = (int)(step + 1 - chain.steps))) continue;
        while (last_cell(&chain) >= MOST_CELLS) chain.shift++;
        grid->cell_count += last_cell(&chain) + 1;
        grid->chains[grid->chain_count++] = chain;
    }
    return true;
}

static bool fill_cells(Grid *grid, int s) {
    Side *side = &grid->sides[s];
    Word *out = side->cells = words_new(side->words * (size_t)grid->cell_count);
    if (!out) return false;
    for (const Chain *chain = grid->chains; chain < grid->chains + grid->chain_count; chain++) {
        Index i = chain->steps[-1].ends[s];
        for (int cell = 0; cell <= last_cell(chain); cell++, out += side->words) {
            if (cell) memcpy(out, out - side->words, side->words * sizeof(Word));
            const int step = s == POSITIVE ? cell << chain->shift : last_step(chain, cell);
            for (; i < chain->steps[step].ends[s]; i++)
                out[grid->bits[s][i] / 64] |= (Word)1 << grid->bits[s][i] % 64;
        }
    }
    return true;
}

Grid *grid_new(const Path *path, Slabs *slabs) {
    Grid *grid = NEW(Grid, 1);
    RowBits rows = {NULL, NULL};
    if (grid) grid->users = 1;
    const bool whole = grid && place_rows(grid, path, slabs, &rows) &&
                       list_steps(grid, slabs, &rows) && fill_cells(grid, POSITIVE) &&
                       fill_cells(grid, NEGATIVE) && (grid->prices = NEW(Weight, grid->cell_count));
    free(rows.starts);
    free(rows.bits);
    slabs_release(slabs);
    if (!whole) {
        grid_release(grid);
        return NULL;
    }
    const Side *side = &grid->sides[POSITIVE];
    for (int cell = 0; cell < grid->cell_count; cell++)
        side->path->tally(side, grid->rows[POSITIVE], &cell, 1, &grid->prices[cell]);
    return grid;
}
