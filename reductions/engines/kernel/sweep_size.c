/* What a limit on the rule's size says about a box.

   An orphan is a negative in no slab of the chains that the rule already uses. Only the few chains
   that can still be added may exclude it. */
#include "sweep.h"

/* With more chains than this left to add, they can nearly always reach every orphan. */
#define FEW_CHAINS 4

int size_left(const Sweep *sweep, const Slabs *slabs) {
    int left = sweep->max_size - slabs->fixed_count;
    for (Index c = 0; c < slabs->chains; c++) left -= in_rule(slabs, c);
    return left;
}

bool size_binds(const Sweep *sweep, const Slabs *slabs) {
    int left = size_left(sweep, slabs);
    for (Index c = 0; c < slabs->chains; c++)
        left -= !in_rule(slabs, c) && slabs->box[c].begin < slabs->box[c].end;
    return left < 0;
}

/* Set `spare` to each orphan's weight and to 0 for other rows, and return the total. */
static Weight find_orphans(Sweep *sweep, Slabs *slabs) {
    Weight total = 0;
    for (Index r = 0; r < slabs->rows; r++) {
        sweep->spare[r] = slabs->states[r].slabs ? MAX(slabs->gains[r].most, 0) : 0;
        total += sweep->spare[r];
    }
    for (Index c = 0; c < slabs->chains; c++)
        for (Index i = slabs->box[c].begin; in_rule(slabs, c) && i < slabs->box[c].end; i++) {
            total -= sweep->spare[slabs->entries[i].row];
            sweep->spare[slabs->entries[i].row] = 0;
        }
    slabs->work += 2 * (uint64_t)slabs->rows;
    return total;
}

/* No `count` chains together exclude more orphans than this. */
static Weight reach(const Sweep *sweep, Slabs *slabs, int count) {
    Weight largest[FEW_CHAINS] = {0}, total = 0;
    for (Index c = 0; count && c < slabs->chains; c++) {
        Weight orphans = 0;
        for (Index i = slabs->box[c].begin; i < slabs->box[c].end; i++)
            orphans += sweep->spare[slabs->entries[i].row];
        slabs->work += slabs->box[c].end - slabs->box[c].begin;
        for (int k = 0; k < count; k++) {
            const Weight smaller = MIN(orphans, largest[k]);
            largest[k] = MAX(orphans, largest[k]);
            orphans = smaller;
        }
    }
    for (int k = 0; k < count; k++) total += largest[k];
    return total;
}

bool trim_by_size(Sweep *sweep, Slabs *slabs) {
    const int left = size_left(sweep, slabs);
    if (left > (sweep->base.observer ? 1 : FEW_CHAINS)) return true;
    const Weight room = sweep->base.target - slabs->paid, orphans = find_orphans(sweep, slabs);
    const Weight unreached = orphans - reach(sweep, slabs, MAX(left - 1, 0));
    bool possible = orphans < room;
    for (Index c = 0; c < slabs->chains; c++) {
        if (in_rule(slabs, c)) continue;
        const Range range = slabs->box[c];
        Index end = range.begin;
        Weight lost = 0, accepted = unreached;
        for (Index i = range.begin; left && i < range.end; i++) {
            const Entry entry = slabs->entries[i];
            lost -= MIN(slabs->gains[entry.row].least, 0);
            accepted -= sweep->spare[entry.row];
            end = entry.cut_after & (lost + MAX(accepted, 0) < room) ? i + 1 : end;
        }
        slabs->work += 2 * (range.end - range.begin);
        possible |= end > range.begin;
        if (end != range.end) slabs_move(slabs, c, (Range){range.begin, end});
    }
    return possible;
}
