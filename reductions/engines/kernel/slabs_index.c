/* Each row's places, and an order of rows that packs cores well.

   Cores are packed greedily, so order matters. A chain with many negatives and few positives runs
   out of positives first. A row's demand sums that pressure over its chains, and the packing tries
   rows of low demand first. */
#include "slabs.h"

#define GRADES 128

/* Each row's demand, scaled to 0..GRADES - 1. */
static void grade_rows(Slabs *slabs, float *demand) {
    float highest = 1;
    for (Index c = 0; c < slabs->chains; c++) {
        const Stakes stakes = slab_stakes(slabs, c);
        const float pressure = MIN((float)(stakes.gain + 1) / (float)(stakes.price + 1), 8);
        for (Index i = slabs->box[c].begin; i < slabs->box[c].end; i++)
            demand[slabs->entries[i].row] += pressure * pressure;
    }
    for (Index r = 0; r < slabs->rows; r++) highest = MAX(highest, demand[r]);
    for (Index r = 0; r < slabs->rows; r++) demand[r] *= (GRADES - 1) / highest;
}

/* Positives from high demand down, as slabs are searched backwards. Then negatives, rising. */
static void rank_rows(Slabs *slabs, const float *grades) {
    Index starts[2 * GRADES + 1] = {0};
    for (int placing = 0; placing < 2; placing++) {
        for (Index r = 0; r < slabs->rows; r++) {
            const int grade = (int)grades[r];
            const int key = slabs->states[r].weight > 0 ? GRADES + grade : GRADES - 1 - grade;
            if (placing)
                slabs->ranking[starts[key]++] = r;
            else
                starts[key + 1]++;
        }
        for (int key = 0; !placing && key < 2 * GRADES; key++) starts[key + 1] += starts[key];
        if (!placing) slabs->positives = starts[GRADES];
    }
}

static void list_places(Slabs *slabs, bool at_start_of_tie) {
    Index *starts = slabs->row_starts;
    for (Index i = 0; i < slabs->starts[slabs->chains]; i++) starts[slabs->entries[i].row + 2]++;
    for (Index r = 0; r < slabs->rows; r++) starts[r + 2] += starts[r + 1];
    for (Index c = 0, position = 0; c < slabs->chains; c++)
        for (Index i = slabs->starts[c]; i < slabs->starts[c + 1]; i++) {
            slabs->places[starts[slabs->entries[i].row + 1]++] = (Place){c, position};
            position = slabs->entries[i].cut_after || !at_start_of_tie ? i + 1 : position;
        }
}

/* Put the rows of each tie in the ranking's order. No cut falls inside a tie, so no box changes. */
static bool sort_ties(Slabs *slabs) {
    Index *filled = NEW(Index, slabs->starts[slabs->chains]);
    if (!filled) return false;
    for (const Index *row = slabs->ranking; row < slabs->ranking + slabs->rows; row++)
        for (Index p = slabs->row_starts[*row]; p < slabs->row_starts[*row + 1]; p++) {
            const Index tie = slabs->places[p].position, position = tie + filled[tie]++;
            slabs->places[p].position = position;
            slabs->entries[position].row = *row;
        }
    free(filled);
    return true;
}

bool slabs_index_rows(Slabs *slabs) {
    if (slabs->places) return true;
    const Index entries = slabs->starts[slabs->chains];
    Index cuts = 0;
    for (Index i = 0; i < entries; i++) cuts += slabs->entries[i].cut_after;
    /* On continuous columns the chains dictate the order, and grading would be wasted. */
    const bool many_ties = cuts < entries / 4;
    slabs->work += (many_ties ? 8 : 3) * (uint64_t)entries;
    slabs->row_starts = NEW(Index, slabs->rows + 2);
    slabs->ranking = NEW(Index, slabs->rows);
    slabs->places = NEW(Place, entries);
    float *grades = NEW(float, slabs->rows);
    const bool whole = slabs->row_starts && slabs->ranking && slabs->places && grades;
    if (whole) {
        if (many_ties) grade_rows(slabs, grades);
        rank_rows(slabs, grades);
        list_places(slabs, many_ties);
    }
    free(grades);
    return whole && (!many_ties || sort_ties(slabs));
}
