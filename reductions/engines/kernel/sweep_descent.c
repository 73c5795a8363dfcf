/* Local search inside a box. It finds good rules early, and those prune the tree. */
#include "sweep.h"

/* A pass makes the best move in each group of this many chains, so that wide samples need few. */
#define CHAINS_A_MOVE 128

static void offer(Sweep *sweep, const Slabs *slabs) {
    if (sweep->descent_cost >= sweep->base.target) return;
    int size = slabs->fixed_count;
    memcpy(sweep->base.solution, slabs->fixed, (size_t)size * sizeof(int));
    for (Index c = 0; c < slabs->chains; c++) {
        const int variable = cut_variable(slabs, c, sweep->cuts[c]);
        if (variable >= 0) sweep->base.solution[size++] = variable;
    }
    record_solution(&sweep->base, size, sweep->descent_cost);
}

void start_descent(Sweep *sweep, Slabs *slabs) {
    sweep->descent_cost = slabs->paid;
    for (Index c = 0; c < slabs->chains; c++) sweep->cuts[c] = slabs->box[c].begin;
    for (Index r = 0; r < slabs->rows; r++) {
        const Row *row = &slabs->states[r];
        sweep->hits[r] = row->kills;
        sweep->descent_cost += is_undecided(row) ? MAX(row->weight, 0) : 0;
    }
    slabs->work += slabs->rows;
    offer(sweep, slabs);
}

/* How far F falls if one chain takes its best cut and the others stay. */
static Weight best_cut(const Sweep *sweep, Slabs *slabs, Index chain, Index *cut) {
    const Range range = slabs->box[chain];
    const Index now = sweep->cuts[chain];
    Weight gain = 0, gain_now = 0, peak = 0;
    *cut = range.begin;
    for (Index i = range.begin; i < range.end; i++) {
        const Entry entry = slabs->entries[i];
        gain += slabs->states[entry.row].weight * (sweep->hits[entry.row] == (Index)(i < now));
        gain_now = i < now ? gain : gain_now;
        if (entry.cut_after && gain > peak) {
            peak = gain;
            *cut = i + 1;
        }
    }
    slabs->work += 5 + 2 * (range.end - range.begin);
    return peak - gain_now;
}

static void move_cut(Sweep *sweep, const Slabs *slabs, Index chain, Index cut, Weight saving) {
    for (Index i = sweep->cuts[chain]; i < cut; i++) sweep->hits[slabs->entries[i].row]++;
    for (Index i = cut; i < sweep->cuts[chain]; i++) sweep->hits[slabs->entries[i].row]--;
    sweep->cuts[chain] = cut;
    sweep->descent_cost -= saving;
}

bool descend(Sweep *sweep, Slabs *slabs) {
    const Weight before = sweep->descent_cost;
    int size = slabs->fixed_count;
    for (Index c = 0; c < slabs->chains; c++) size += cut_variable(slabs, c, sweep->cuts[c]) >= 0;
    for (Index first = 0; first < slabs->chains; first += CHAINS_A_MOVE) {
        Weight saving = 0;
        Index chain = 0, cut = 0;
        for (Index c = first; c < MIN(first + CHAINS_A_MOVE, slabs->chains); c++) {
            if (size >= sweep->max_size && cut_variable(slabs, c, sweep->cuts[c]) < 0) continue;
            Index candidate;
            const Weight gain = best_cut(sweep, slabs, c, &candidate);
            if (gain > saving) {
                saving = gain;
                chain = c;
                cut = candidate;
            }
        }
        if (!saving) continue;
        size += cut_variable(slabs, chain, sweep->cuts[chain]) < 0;
        move_cut(sweep, slabs, chain, cut, saving);
    }
    offer(sweep, slabs);
    return sweep->descent_cost < before;
}
