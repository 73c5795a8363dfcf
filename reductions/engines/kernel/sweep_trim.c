/* Narrowing a box, by one sweep along each slab. */
#include "sweep.h"

/* Whatever the other chains do, moving a cut from s to t lowers F by between the sums of `least`
   and of `most` over the rows in between. So no cut beats the peak of `most` from beyond it, and
   none beats the peak of `least` from before it. The second holds only if `may_tighten`: adding
   the chain to the rule must be free. False if every cut is too dear. */
static bool trim_chain(Slabs *slabs, Index chain, Weight target, bool may_tighten) {
    const Entry *entries = slabs->entries;
    const Gain *gains = slabs->gains;
    const Range old = slabs->box[chain];
    Range range = {old.begin, old.begin};
    Weight most = 0, least = 0, most_peak = 0, least_peak = 0, least_at_end = 0, own_negatives = 0;
    for (Index i = old.begin; i < old.end; i++) {
        const Entry entry = entries[i];
        const Gain gain = gains[entry.row];
        most += gain.most;
        least += gain.least;
        own_negatives += MAX(gain.least, 0);
        const bool higher = entry.cut_after & (most > most_peak);
        most_peak = higher ? most : most_peak;
        least_at_end = higher ? least : least_at_end;
        range.end = higher ? i + 1 : range.end;
        if (entry.cut_after & (least >= least_peak)) {
            least_peak = least;
            range.begin = i + 1;
        }
    }
    slabs->work += 10 + 2 * (old.end - old.begin);
    range.begin = MIN(range.begin, range.end);
    /* A cut pays for the positives before it, and the later negatives that are in no other slab:
       own_negatives - least. So `least` must exceed this. */
    const Weight floor = slabs->paid + own_negatives - target;
    if (least_peak <= floor) return false;
    if (!may_tighten) {
        for (range.begin = old.begin, least = 0; least <= floor;)
            do least += gains[entries[range.begin].row].least;
            while (!entries[range.begin++].cut_after);
    }
    while (least_at_end <= floor)
        do least_at_end -= gains[entries[--range.end].row].least;
        while (range.end > range.begin && !entries[range.end - 1].cut_after);
    if (range.begin != old.begin || range.end != old.end) slabs_move(slabs, chain, range);
    return true;
}

/* The same, by no more than an observer can follow: a cut must be affordable, and there is no
   point in stopping before a negative or after a positive. */
static void trim_chain_plainly(Slabs *slabs, Index chain, Weight target, bool may_tighten) {
    const Range old = slabs->box[chain];
    Range range = {old.begin, old.begin};
    Weight lost = 0;
    bool gained = false;
    for (Index i = old.begin; i < old.end; i++) {
        const Gain gain = slabs->gains[slabs->entries[i].row];
        lost -= MIN(gain.least, 0);
        if (slabs->paid + lost >= target) break;
        gained |= gain.most > 0;
        if (!slabs->entries[i].cut_after || !gained) continue;
        range = (Range){may_tighten && !lost ? i + 1 : range.begin, i + 1};
        gained = false;
    }
    slabs->work += 10 + 2 * (old.end - old.begin);
    if (range.begin != old.begin || range.end != old.end) slabs_move(slabs, chain, range);
}

bool trim_box(Sweep *sweep, Slabs *slabs) {
    if (size_left(sweep, slabs) < 0) return false;
    const bool binds = size_binds(sweep, slabs);
    if (binds && !trim_by_size(sweep, slabs)) return false;
    for (Index c = 0; c < slabs->chains; c++) {
        if (slabs->box[c].begin == slabs->box[c].end) continue;
        const bool may_tighten = !binds || in_rule(slabs, c);
        if (sweep->base.observer)
            trim_chain_plainly(slabs, c, sweep->base.target, may_tighten);
        else if (!trim_chain(slabs, c, sweep->base.target, may_tighten))
            return false;
    }
    return slabs->paid < sweep->base.target && size_left(sweep, slabs) >= 0;
}
