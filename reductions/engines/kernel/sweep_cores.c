/* The core bound. A core is a negative row, with positives so chosen that every cut that excludes
   the negative excludes one of them too. Every rule gets some row of a core wrong, so cores that
   share no weight add up to a lower bound. */
#include "sweep.h"

/* Negatives that are in more slabs than this seldom repay the search for a core. */
#define MOST_SLABS 8

static inline bool spare_positive(const Sweep *sweep, Index row) { return sweep->spare[row] < 0; }

/* Pair the negatives that only this slab holds with earlier positives, taking the latest first. */
static Weight pair_own_negatives(Sweep *sweep, Slabs *slabs, Index chain) {
    const Range range = slabs->box[chain];
    Weight waiting = 0, paired = 0;
    for (Index i = range.end; i-- > range.begin;) {
        const Index row = slabs->entries[i].row;
        const Weight spare = sweep->spare[row], own = MAX(slabs->gains[row].least, 0);
        const Weight used = MIN(waiting, MAX(-spare, 0));
        sweep->spare[row] = spare + used - own;
        waiting += own - used;
        paired += used;
    }
    slabs->work += 2 * (range.end - range.begin);
    return paired;
}

/* List the negatives that several slabs hold, from the fewest slabs up. */
static Index order_negatives(Sweep *sweep, const Slabs *slabs) {
    Index starts[MOST_SLABS + 2] = {0};
    for (int placing = 0; placing < 2; placing++) {
        for (Index i = slabs->positives; i < slabs->rows; i++) {
            const Index r = slabs->ranking[i], held = slabs->states[r].slabs;
            if (sweep->spare[r] <= 0 || held < 2 || held > MOST_SLABS) continue;
            if (placing)
                sweep->order[starts[held]++] = r;
            else
                starts[held + 1]++;
        }
        for (int held = 0; !placing && held <= MOST_SLABS; held++) starts[held + 1] += starts[held];
    }
    return starts[MOST_SLABS + 1];
}

/* Whether each slab that holds the negative has a positive to spare before it. */
static bool has_core(Sweep *sweep, Slabs *slabs, const Place *place, const Place *last) {
    for (; place < last; place++) {
        if (place->position >= slabs->box[place->chain].end) continue;
        Index *first = &sweep->first[place->chain];
        while (*first < place->position && !spare_positive(sweep, slabs->entries[*first].row))
            ++*first;
        if (*first >= place->position) return false;
    }
    return true;
}

/* Build a core for a negative that has one, and use up the weight of its lightest row. */
static Weight take_core(Sweep *sweep, Slabs *slabs, Index negative) {
    const Place *begin = slabs->places + slabs->row_starts[negative];
    const Place *end = slabs->places + slabs->row_starts[negative + 1];
    for (const Place *place = begin; place < end; place++)
        sweep->needed[place->chain] =
            place->position < slabs->box[place->chain].end ? place->position : 0;
    Weight weight = sweep->spare[negative];
    Index count = 0;
    for (const Place *place = begin; place < end; place++) {
        Index position = sweep->needed[place->chain];
        if (!position) continue;
        while (!spare_positive(sweep, slabs->entries[--position].row)) slabs->work++;
        const Index positive = sweep->members[count++] = slabs->entries[position].row;
        weight = MIN(weight, -sweep->spare[positive]);
        /* One positive serves every chain in which it comes before the negative. */
        for (Index p = slabs->row_starts[positive]; p < slabs->row_starts[positive + 1]; p++) {
            const Place other = slabs->places[p];
            sweep->needed[other.chain] *= other.position >= sweep->needed[other.chain];
        }
        slabs->work += 20 + slabs->row_starts[positive + 1] - slabs->row_starts[positive];
    }
    sweep->spare[negative] -= weight;
    while (count) sweep->spare[sweep->members[--count]] += weight;
    return weight;
}

/* Positives with weight to spare cost that much on top of the bound, so a cut can pass only
   less than `room` of them. */
static void trim_by_spare_positives(const Sweep *sweep, Slabs *slabs, Index chain, Weight room) {
    Range range = slabs->box[chain];
    Index end = range.begin;
    for (Index i = range.begin; i < range.end; i++) {
        room += MIN(sweep->spare[slabs->entries[i].row], 0);
        if (room <= 0) break;
        end = slabs->entries[i].cut_after ? i + 1 : end;
    }
    slabs->work += range.end - range.begin;
    if (end != range.end) slabs_move(slabs, chain, (Range){range.begin, end});
}

Weight bound_by_cores(Sweep *sweep, Slabs *slabs) {
    const Weight target = sweep->base.target;
    Weight bound = slabs->paid;
    for (Index r = 0; r < slabs->rows; r++)
        sweep->spare[r] = slabs->states[r].kills ? 0 : slabs->states[r].weight;
    slabs->work += 4 * (uint64_t)slabs->rows;
    for (Index c = 0; c < slabs->chains && bound < target; c++) {
        bound += pair_own_negatives(sweep, slabs, c);
        sweep->first[c] = slabs->box[c].begin;
    }
    const Index count = bound < target ? order_negatives(sweep, slabs) : 0;
    for (Index i = 0; i < count && bound < target; i++) {
        const Index negative = sweep->order[i];
        const Place *begin = slabs->places + slabs->row_starts[negative];
        const Place *end = slabs->places + slabs->row_starts[negative + 1];
        while (sweep->spare[negative] && has_core(sweep, slabs, begin, end))
            bound += take_core(sweep, slabs, negative);
        slabs->work += 20;
    }
    for (Index c = 0; c < slabs->chains && bound < target; c++)
        trim_by_spare_positives(sweep, slabs, c, target - bound);
    return bound;
}
