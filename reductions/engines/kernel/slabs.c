#include "slabs.h"

void slabs_release(Slabs *slabs) {
    if (!slabs || --slabs->users) return;
    free(slabs->starts);
    free(slabs->entries);
    free(slabs->names);
    free(slabs->variables);
    free(slabs->taken);
    free(slabs->fixed);
    free(slabs->row_starts);
    free(slabs->places);
    free(slabs->ranking);
    free(slabs->box);
    free(slabs->states);
    free(slabs->gains);
    free(slabs);
}

static Slabs *allocate(Index rows, Index chains, size_t entries, size_t fixed) {
    Slabs *slabs = NEW(Slabs, 1);
    if (!slabs) return NULL;
    slabs->users = 1;
    slabs->rows = rows;
    slabs->starts = NEW(Index, chains + 1);
    slabs->entries = NEW(Entry, entries);
    slabs->names = NEW(Index, rows);
    slabs->variables = NEW(int, entries);
    slabs->taken = NEW(int, chains);
    slabs->fixed = NEW(int, fixed);
    slabs->box = NEW(Range, chains);
    slabs->states = NEW(Row, rows);
    slabs->gains = NEW(Gain, rows);
    if (slabs->starts && slabs->entries && slabs->variables && slabs->taken && slabs->fixed &&
        slabs->names && slabs->box && slabs->states && slabs->gains)
        return slabs;
    slabs_release(slabs);
    return NULL;
}

Slabs *slabs_new(const Weight *weights, Index rows, Index chains, size_t entries) {
    Slabs *slabs = allocate(rows, chains, entries, 0);
    for (Index r = 0; slabs && r < rows; r++) {
        slabs->states[r].weight = weights[r];
        slabs->names[r] = r;
    }
    return slabs;
}

/* Close the chain whose entries end at `end`. */
static void close_chain(Slabs *slabs, Index end, int taken) {
    for (Index i = slabs->starts[slabs->chains]; i < end; i++)
        slabs->entries[i].cut_after =
            i + 1 == end || slabs->variables[i] != slabs->variables[i + 1];
    slabs->taken[slabs->chains++] = taken;
    slabs->starts[slabs->chains] = end;
}

bool slabs_add_chain(Slabs *slabs, const int *variables, Index length, const Index *rows,
                     const Index *ranks, Index count) {
    /* A counting sort by rank, then by label. */
    Index *next = NEW(Index, 2 * (size_t)length + 1);
    if (!next) return false;
    next[0] = slabs->starts[slabs->chains];
    for (int placing = 0; placing < 2; placing++) {
        for (Index i = 0; i < count; i++) {
            const Index row = rows ? rows[i] : i, rank = ranks ? ranks[i] : 0;
            const Weight weight = slabs->states[row].weight;
            if (rank >= length || !weight) continue;
            const size_t key = 2 * (size_t)rank + (weight > 0);
            if (placing) {
                slabs->entries[next[key]].row = row;
                slabs->variables[next[key]++] = variables[rank];
            } else {
                next[key + 1]++;
            }
        }
        for (size_t key = 0; !placing && key < 2 * (size_t)length; key++)
            next[key + 1] += next[key];
    }
    close_chain(slabs, next[2 * (size_t)length], -1);
    free(next);
    return true;
}

static inline Weight row_cost(const Row *row) {
    return row->kills ? MAX(-row->weight, 0) : row->slabs ? 0 : MAX(row->weight, 0);
}

static inline Gain row_gain(const Row *row) {
    const Weight alone = row->kills ? 0 : row->weight, sure = row->slabs == 1 ? alone : 0;
    return (Gain){MAX(alone, sure), MIN(alone, sure)};
}

void slabs_finish(Slabs *slabs) {
    slabs->undecided = slabs->starts[slabs->chains];
    for (Index c = 0; c < slabs->chains; c++)
        slabs->box[c] = (Range){slabs->starts[c], slabs->starts[c + 1]};
    for (size_t i = 0; i < slabs->undecided; i++) slabs->states[slabs->entries[i].row].slabs++;
    for (Index r = 0; r < slabs->rows; r++) {
        slabs->paid += row_cost(&slabs->states[r]);
        slabs->gains[r] = row_gain(&slabs->states[r]);
    }
}

/* Add to the counts of the rows in a stretch of entries. */
static void recount(Slabs *slabs, Index from, Index to, int in_slabs, int kills) {
    Weight paid = slabs->paid;
    size_t undecided = slabs->undecided;
    for (Index i = from; i < to; i++) {
        const Index r = slabs->entries[i].row;
        Row *row = &slabs->states[r];
        paid -= row_cost(row);
        undecided -= row->kills ? 0 : row->slabs;
        row->slabs += (Index)in_slabs;
        row->kills += (Index)kills;
        paid += row_cost(row);
        undecided += row->kills ? 0 : row->slabs;
        slabs->gains[r] = row_gain(row);
    }
    slabs->paid = paid;
    slabs->undecided = undecided;
    slabs->work += from < to ? 3 * (to - from) : 0;
}

void slabs_move(Slabs *slabs, Index chain, Range to) {
    const Range from = slabs->box[chain];
    /* Widen first, so that no count drops below 0 on the way. */
    recount(slabs, from.end, to.end, 1, 0);
    recount(slabs, to.begin, from.begin, 1, -1);
    recount(slabs, from.begin, to.begin, -1, 1);
    recount(slabs, to.end, from.end, -1, 0);
    slabs->box[chain] = to;
}

Slabs *slabs_compact(Slabs *old) {
    Index *renumbered = NEW(Index, old->rows), rows = 0;
    if (!renumbered) return NULL;
    for (Index r = 0; r < old->rows; r++) {
        renumbered[r] = rows;
        rows += is_undecided(&old->states[r]);
    }
    Slabs *slabs = allocate(rows, old->chains, old->undecided, old->fixed_count + old->chains);
    if (!slabs) {
        free(renumbered);
        return NULL;
    }
    for (Index r = 0; r < old->rows; r++)
        if (is_undecided(&old->states[r])) {
            slabs->states[renumbered[r]].weight = old->states[r].weight;
            slabs->names[renumbered[r]] = old->names[r];
        }
    memcpy(slabs->fixed, old->fixed, (size_t)old->fixed_count * sizeof(int));
    slabs->fixed_count = old->fixed_count;
    Index end = 0;
    for (Index c = 0; c < old->chains; c++) {
        for (Index i = old->box[c].begin; i < old->box[c].end; i++) {
            const Index row = old->entries[i].row;
            slabs->entries[end].row = renumbered[row];
            slabs->variables[end] = old->variables[i];
            end += !old->states[row].kills;
        }
        const int taken = cut_variable(old, c, old->box[c].begin);
        if (end > slabs->starts[slabs->chains])
            close_chain(slabs, end, taken);
        else if (taken >= 0)
            slabs->fixed[slabs->fixed_count++] = taken;
    }
    free(renumbered);
    slabs->paid = old->paid;
    slabs_finish(slabs);
    slabs->work = 500 + 4 * (uint64_t)(old->rows + end);
    return slabs;
}
