/* The core bound. A core is a negative row, with positives so chosen that every cut that excludes
   the negative excludes one of them too. Every rule gets some row of a core wrong, so cores that
   share no weight add up to a lower bound. */
#include "packing.h"
#include "sweep.h"

/* Without a packing, negatives that are in more slabs than this are left alone. */
#define MOST_SLABS 8
/* A packing takes all the cores of one positive, then of two, and so on up to this many. */
#define SMALL_CORE 4

static inline bool spare_positive(const Sweep *sweep, Index row) { return sweep->spare[row] < 0; }

static void report_core(Sweep *sweep, const Slabs *slabs, Index negative, Index size) {
    observe(&sweep->base, CORE);
    observe(&sweep->base, (int)slabs->names[negative]);
    for (Index k = 0; k < size; k++) observe(&sweep->base, (int)slabs->names[sweep->members[k]]);
}

/* Use up the lightest row of the core that a negative makes with the first `size` members. */
static Weight take_core(Sweep *sweep, Slabs *slabs, Index negative, Index size) {
    Weight weight = sweep->spare[negative];
    for (Index k = 0; k < size; k++) weight = MIN(weight, -sweep->spare[sweep->members[k]]);
    sweep->spare[negative] -= weight;
    for (Index k = 0; k < size; k++) sweep->spare[sweep->members[k]] += weight;
    slabs->work += 10 * size;
    if (sweep->base.observer) report_core(sweep, slabs, negative, size);
    if (size < 2) return weight;
    if (sweep->link_count + size >= sweep->link_capacity) {
        const size_t capacity = 2 * (sweep->link_count + size);
        Link *links = realloc(sweep->links, capacity * sizeof(Link));
        if (!links) {
            give_up(&sweep->base);
            return weight;
        }
        sweep->links = links;
        sweep->link_capacity = capacity;
    }
    sweep->cores[sweep->core_count] = (Core){weight, slabs->chains};
    for (const Index *row = sweep->members; row < sweep->members + size; row++) {
        sweep->links[sweep->link_count] = (Link){sweep->core_count, sweep->last_links[*row]};
        sweep->last_links[*row] = (Index)sweep->link_count++;
    }
    sweep->core_count++;
    return weight;
}

/* Take all cores of at most `most` positives, and keep the negatives that may have larger ones. */
static Weight pack_round(Sweep *sweep, Slabs *slabs, Packing *packing, int most, Weight room) {
    const Index count = packing->negative_count;
    Weight total = 0;
    for (Index i = 0; i < count && total < room; i++) {
        /* Single positives go to the hardest negatives first, since the others can wait. */
        Negative *negative = &packing->negatives[most == 1 ? count - 1 - i : i];
        int size = 0;
        while (sweep->spare[negative->row] &&
               (size = find_core(packing, slabs, negative, most, sweep->members)) > 0) {
            total += take_core(sweep, slabs, negative->row, (Index)size);
            for (const Index *row = sweep->members; row < sweep->members + size; row++)
                if (!sweep->spare[*row]) use_up(packing, *row);
        }
        if (size) negative->count = 0;
    }
    packing->negative_count = 0;
    for (const Negative *each = packing->negatives; each < packing->negatives + count; each++)
        if (each->count) packing->negatives[packing->negative_count++] = *each;
    return total;
}

static Weight pack_small_cores(Sweep *sweep, Slabs *slabs, Weight room) {
    Packing packing;
    Weight total = 0;
    if (!packing_init(&packing, slabs)) give_up(&sweep->base);
    for (int most = 1; packing.negative_count && total < room; most++)
        total += pack_round(sweep, slabs, &packing, most > SMALL_CORE ? MOST_NEEDS : most,
                            room - total);
    packing_free(&packing);
    return total;
}

/* Pair the negatives that only this slab holds with earlier positives, taking the latest first. */
static Weight pair_own_negatives(Sweep *sweep, Slabs *slabs, Index chain) {
    const Range range = slabs->box[chain];
    Index *waiting = sweep->order, count = 0;
    Weight paired = 0;
    for (Index i = range.end; i-- > range.begin;) {
        const Index row = sweep->members[0] = slabs->entries[i].row;
        waiting[count] = row;
        count += (slabs->gains[row].least > 0) & (sweep->spare[row] > 0);
        while (count && spare_positive(sweep, row)) {
            paired += take_core(sweep, slabs, waiting[count - 1], 1);
            count -= !sweep->spare[waiting[count - 1]];
        }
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

/* List the members of a core for a negative that has one, and return their number. */
static Index build_core(Sweep *sweep, Slabs *slabs, Index negative) {
    const Place *begin = slabs->places + slabs->row_starts[negative];
    const Place *end = slabs->places + slabs->row_starts[negative + 1];
    for (const Place *place = begin; place < end; place++)
        sweep->needed[place->chain] =
            place->position < slabs->box[place->chain].end ? place->position : 0;
    Index count = 0;
    for (const Place *place = begin; place < end; place++) {
        Index position = sweep->needed[place->chain];
        if (!position) continue;
        while (!spare_positive(sweep, slabs->entries[--position].row)) slabs->work++;
        const Index positive = sweep->members[count++] = slabs->entries[position].row;
        /* One positive serves every chain in which it comes before the negative. */
        for (Index p = slabs->row_starts[positive]; p < slabs->row_starts[positive + 1]; p++) {
            const Place other = slabs->places[p];
            sweep->needed[other.chain] *= other.position >= sweep->needed[other.chain];
        }
        slabs->work += 20 + slabs->row_starts[positive + 1] - slabs->row_starts[positive];
    }
    return count;
}

/* For each slab take the nearest positive. The time goes with the zeros, however wide the box. */
static Weight pack_near_cores(Sweep *sweep, Slabs *slabs, Weight room) {
    if (!slabs_index_rows(slabs)) return give_up(&sweep->base);
    Weight total = 0;
    for (Index c = 0; c < slabs->chains && total < room; c++) {
        total += pair_own_negatives(sweep, slabs, c);
        sweep->first[c] = slabs->box[c].begin;
    }
    const Index count = total < room ? order_negatives(sweep, slabs) : 0;
    for (Index i = 0; i < count && total < room; i++) {
        const Index negative = sweep->order[i];
        const Place *begin = slabs->places + slabs->row_starts[negative];
        const Place *end = slabs->places + slabs->row_starts[negative + 1];
        while (sweep->spare[negative] && has_core(sweep, slabs, begin, end))
            total += take_core(sweep, slabs, negative, build_core(sweep, slabs, negative));
        slabs->work += 20;
    }
    return total;
}

/* A cut pays, on top of the bound, for the spare weight of the positives that it passes, and for
   each of them that is not the first of its core. That must stay below `room`. */
static void trim_by_cores(Sweep *sweep, Slabs *slabs, Index chain, Weight room) {
    const Range range = slabs->box[chain];
    Index end = range.begin;
    for (Index i = range.begin; i < range.end; i++) {
        const Index row = slabs->entries[i].row;
        room += MIN(sweep->spare[row], 0);
        for (Index link = sweep->last_links[row]; link; link = sweep->links[link].before) {
            Core *core = &sweep->cores[sweep->links[link].core];
            room -= core->passed_by == chain ? core->weight : 0;
            core->passed_by = chain;
        }
        if (room <= 0) break;
        end = slabs->entries[i].cut_after ? i + 1 : end;
    }
    slabs->work += 3 * (end - range.begin);
    if (end != range.end) slabs_move(slabs, chain, (Range){range.begin, end});
}

Weight bound_by_cores(Sweep *sweep, Slabs *slabs) {
    const Weight target = sweep->base.target;
    Weight bound = slabs->paid;
    size_t positives = 0, rows = 0;
    for (Index r = 0; r < slabs->rows; r++) {
        const bool undecided = is_undecided(&slabs->states[r]);
        sweep->spare[r] = undecided ? slabs->states[r].weight : 0;
        sweep->last_links[r] = 0;
        positives += sweep->spare[r] < 0;
        rows += undecided;
    }
    slabs->work += 4 * (uint64_t)slabs->rows;
    sweep->core_count = 0;
    sweep->link_count = 1;
    const bool crowded = slabs->undecided > 2 * rows;
    if (crowded && positives <= MOST_POSITIVES && slabs->chains <= MOST_CHAINS)
        bound += pack_small_cores(sweep, slabs, target - bound);
    else
        bound += pack_near_cores(sweep, slabs, target - bound);
    for (Index c = 0; c < slabs->chains && bound < target; c++)
        trim_by_cores(sweep, slabs, c, target - bound);
    observe(&sweep->base, NARROW);
    return bound;
}
