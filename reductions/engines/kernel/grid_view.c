/* Reading a grid: applying one cut to some rows, and finding a chain's good cuts on them. */
#include "grid.h"

bool view_init(View *view, const Grid *grid, uint64_t *work) {
    *view = (View){.grid = grid, .work = work};
    for (int s = 0; s < 2; s++) {
        view->live[s] = words_new(grid->sides[s].words);
        view->unit[s] = grid->unit[s];
    }
    return view->live[POSITIVE] && view->live[NEGATIVE];
}

void view_free(View *view) {
    words_free(view->live[POSITIVE]);
    words_free(view->live[NEGATIVE]);
}

static Weight strip_cells(View *view, int s, const Word *from, const int *cells, int count) {
    const Side *side = &view->grid->sides[s];
    *view->work += 10 + side->words / 3;
    return side->path->strip(side, from, cells, count, view->live[s]);
}

Weight view_load(View *view, int s, const Word *from) {
    return view->unit[s] * strip_cells(view, s, from, NULL, 0);
}

/* The units of one bit, if it is live. */
static inline Weight live_units(const View *view, int s, Index bit) {
    const Word *weights = view->grid->sides[s].weights, live = view->live[s][bit / 64] >> bit % 64;
    return (Weight)((live & 1) * (weights ? weights[bit / 64] : 1));
}

Weight view_cut(View *view, int s, const Word *from, int c, int step) {
    const Chain *chain = &view->grid->chains[c];
    int cell = step >> chain->shift, done = cell << chain->shift;
    if (s == NEGATIVE) done = step == last_step(chain, cell) ? step : last_step(chain, --cell);
    const int column = chain->first_cell + cell;
    Weight left = strip_cells(view, s, from, &column, cell >= 0);
    const Index *bits = view->grid->bits[s], end = chain->steps[step].ends[s];
    for (Index i = chain->steps[done].ends[s]; i < end; i++) {
        left -= live_units(view, s, bits[i]);
        view->live[s][bits[i] / 64] &= ~((Word)1 << bits[i] % 64);
    }
    *view->work += 2 * (end - chain->steps[done].ends[s]);
    return view->unit[s] * left;
}

/* The cost of the live rows of one side that a step excludes, and the step before does not. */
static inline Weight step_cost(const View *view, int s, const Step *step) {
    Weight units = 0;
    for (Index i = step[-1].ends[s]; i < step->ends[s]; i++)
        units += live_units(view, s, view->grid->bits[s][i]);
    *view->work += 3 + step->ends[s] - step[-1].ends[s];
    return view->unit[s] * units;
}

/* `view_scan` within a cell whose first step loses `lost`, and whose last one saves `saved`. */
static int walk_cell(const View *view, const Chain *chain, int cell, Weight lost, Weight saved,
                     Weight *limit, bool best) {
    const int first = cell << chain->shift, last = last_step(chain, cell);
    int step = first, found = -1;
    while (step < last && lost - saved < *limit)
        lost += step_cost(view, POSITIVE, &chain->steps[++step]);
    for (int later = last; later > step; later--)
        saved -= step_cost(view, NEGATIVE, &chain->steps[later]);
    for (;; step--) {
        if (lost - saved < *limit) {
            *limit = lost - saved;
            found = step;
        }
        if (step == first || (found >= 0 && !best)) return found;
        lost -= step_cost(view, POSITIVE, &chain->steps[step]);
        saved -= step_cost(view, NEGATIVE, &chain->steps[step]);
    }
}

/* From the top down. Looser cuts save no more, so they must lose enough less, and the scan jumps
   over all cells that cannot. */
int view_scan(const View *view, int c, int cell, const Weight *prices, Weight *limit, Scan scan) {
    const bool best = scan == BEST_STEP;
    const Chain *chain = &view->grid->chains[c];
    const Weight unit = view->unit[POSITIVE];
    int found = -1;
    prices += chain->first_cell;
    while (cell >= 0 && (found < 0 || best)) {
        const Weight saved =
            view->unit[NEGATIVE] * view_count(view, NEGATIVE, chain->first_cell + cell);
        if (-saved >= *limit) break;
        const Weight lost = unit * view_count(view, POSITIVE, chain->first_cell + cell);
        if (lost - saved < *limit) {
            if (scan == LAST_CELL) return last_step(chain, cell);
            const int step = walk_cell(view, chain, cell--, lost, saved, limit, best);
            found = step >= 0 ? step : found;
            continue;
        }
        const Weight floor = unit * prices[cell] - (lost - saved - *limit);
        while (cell >= 0 && unit * prices[cell] >= floor) cell--;
    }
    return found;
}
