#include "landscape.h"

#include <math.h>

enum { MOST_BINS = 48, ROWS_A_BIN = 12 };

static inline uint32_t rank_of(const Axis *axis, size_t row) {
    return axis->ranks ? axis->ranks[row] : has(axis->column, row);
}

static bool sort_rows(Axis *axis, size_t rows, uint32_t length) {
    size_t *starts = allocate((size_t)length + 2, sizeof *starts);
    if (!starts) return false;
    for (size_t row = 0; row < rows; row++) starts[axis->ranks[row] + 1]++;
    for (size_t rank = 0; rank <= length; rank++) starts[rank + 1] += starts[rank];
    for (size_t row = 0; row < rows; row++) axis->order[starts[axis->ranks[row]]++] = (uint32_t)row;
    free(starts);
    return true;
}

/* Each class fills half of the bins, so that a rare one is seen as finely as a common one. */
static void cut_chain(Landscape *land, Axis *axis) {
    const size_t wanted = land->rows / ROWS_A_BIN + 8;
    const double share = 2.0 / (double)(wanted < MOST_BINS ? wanted : MOST_BINS);
    size_t *start = land->bin_start + axis->first;
    double filled = 0;
    axis->bins = 1;
    for (size_t place = 0; place < land->rows; place++) {
        const uint32_t row = axis->order[place];
        if (filled >= share && axis->bins < MOST_BINS &&
            axis->ranks[row] != axis->ranks[axis->order[place - 1]]) {
            start[axis->bins++] = place;
            filled = 0;
        }
        const double gain = land->gains[row];
        if (gain != 0) filled += gain / (gain > 0 ? land->positive_weight : -land->negative_weight);
    }
}

static inline size_t bin_end(const Landscape *land, const Axis *axis, int bin) {
    return bin + 1 < axis->bins ? land->bin_start[axis->first + bin + 1] : land->rows;
}

static void find_fullest(const Landscape *land, Axis *axis) {
    size_t most = 0;
    for (int bin = 0; bin < axis->bins; bin++) {
        const size_t rows = bin_end(land, axis, bin) - land->bin_start[axis->first + bin];
        if (rows > most) most = rows, axis->fullest = bin;
    }
}

/* Counts each row's bins in `next`, or else writes them at `next`. */
static void list_bins(Landscape *land, const Axis *axis, size_t *next) {
    for (int bin = 0; bin < axis->bins; bin++) {
        if (bin == axis->fullest) continue;
        const uint32_t name = (uint32_t)(axis->first + bin);
        if (axis->ranks) {
            for (size_t place = land->bin_start[name]; place < bin_end(land, axis, bin); place++) {
                const size_t at = next[axis->order[place]]++;
                if (land->row_bins) land->row_bins[at] = name;
            }
            continue;
        }
        for (size_t word = 0; word < land->words; word++) {
            Word bits = bin ? axis->column[word] : land->everything[word] & ~axis->column[word];
            for (; bits; bits &= bits - 1) {
                const size_t at = next[word * 64 + lowest_bit(bits)]++;
                if (land->row_bins) land->row_bins[at] = name;
            }
        }
    }
}

static bool index_rows(Landscape *land) {
    size_t *next = allocate(land->rows, sizeof *next);
    if (!next) return false;
    for (int axis = 0; axis < land->axis_count; axis++) list_bins(land, land->axes + axis, next);
    for (size_t row = 0; row < land->rows; row++) {
        land->row_start[row + 1] = land->row_start[row] + next[row];
        next[row] = land->row_start[row];
    }
    land->row_bins = allocate(land->row_start[land->rows], sizeof *land->row_bins);
    for (int axis = 0; land->row_bins && axis < land->axis_count; axis++)
        list_bins(land, land->axes + axis, next);
    free(next);
    return land->row_bins;
}

static bool add_chain(Landscape *land, Axis *axis, const uint32_t *ranks, uint32_t length) {
    axis->ranks = allocate(land->rows, sizeof *ranks);
    axis->order = allocate(land->rows, sizeof *ranks);
    if (!axis->ranks || !axis->order) return false;
    memcpy(axis->ranks, ranks, land->rows * sizeof *ranks);
    if (!sort_rows(axis, land->rows, length)) return false;
    cut_chain(land, axis);
    return true;
}

static bool add_plain(Landscape *land, Axis *axis, const uint8_t *packed) {
    if (!(axis->column = allocate(land->words, sizeof(Word)))) return false;
    size_t ones = 0;
    for (size_t word = 0; word < land->words; word++) {
        for (int byte = 0; byte < 8; byte++)
            axis->column[word] |= (Word)packed[word * 8 + byte] << 8 * byte;
        ones += count_bits(axis->column[word] &= land->everything[word]);
    }
    axis->bins = 2;
    land->bin_start[axis->first + 1] = land->rows - ones;
    return true;
}

Landscape *landscape_new(size_t rows, const double *gains, int chains, const uint32_t **ranks,
                         const uint32_t *lengths, int plain, const uint8_t *packed) {
    Landscape *land = allocate(1, sizeof *land);
    if (!land) return NULL;
    land->rows = rows;
    land->words = (rows + 63) / 64;
    land->axes = allocate((size_t)chains + plain, sizeof *land->axes);
    land->gains = allocate(rows, sizeof *gains);
    land->positives = allocate(land->words, sizeof(Word));
    land->everything = allocate(land->words, sizeof(Word));
    land->bin_start = allocate((size_t)chains * MOST_BINS + 2 * (size_t)plain, sizeof(size_t));
    land->row_start = allocate(rows + 1, sizeof(size_t));
    bool ok = land->axes && land->gains && land->positives && land->everything &&
              land->bin_start && land->row_start;
    for (size_t row = 0; ok && row < rows; row++) {
        const double gain = land->gains[row] = gains[row];
        *(gain > 0 ? &land->positive_weight : &land->negative_weight) += fabs(gain);
        land->positives[row >> 6] |= (Word)(gain > 0) << (row & 63);
        land->everything[row >> 6] |= (Word)1 << (row & 63);
    }
    for (int index = 0; ok && index < chains + plain; index++) {
        Axis *axis = land->axes + land->axis_count++;
        axis->first = land->bins;
        ok = index < chains ? add_chain(land, axis, ranks[index], lengths[index])
                            : add_plain(land, axis, packed + (index - chains) * land->words * 8);
        land->bins += axis->bins;
        find_fullest(land, axis);
    }
    if (ok && index_rows(land)) return land;
    landscape_free(land);
    return NULL;
}

void landscape_free(Landscape *land) {
    for (Axis *axis = land->axes; land->axis_count--; axis++) {
        free(axis->ranks);
        free(axis->order);
        free(axis->column);
    }
    void *parts[] = {land->axes,      land->gains,     land->positives, land->everything,
                     land->bin_start, land->row_start, land->row_bins,  land};
    for (size_t part = 0; part < sizeof parts / sizeof *parts; part++) free(parts[part]);
}

void landscape_column(const Landscape *land, Condition condition, Word *rows) {
    const Axis *axis = land->axes + condition.axis;
    if (axis->column) {
        memcpy(rows, axis->column, land->words * sizeof *rows);
        return;
    }
    size_t low = 0, high = land->rows;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (axis->ranks[axis->order[middle]] > (uint32_t)condition.level) high = middle;
        else low = middle + 1;
    }
    /* Start from the nearer of all rows and none. */
    const bool most = 2 * low < land->rows;
    for (size_t word = 0; word < land->words; word++) rows[word] = most ? land->everything[word] : 0;
    for (size_t place = most ? 0 : low, end = most ? low : land->rows; place < end; place++)
        rows[axis->order[place] >> 6] ^= (Word)1 << (axis->order[place] & 63);
}

static inline double favoured(const Landscape *land, const Query *query, size_t row) {
    const double gain = land->gains[row];
    return gain > 0 ? gain * query->favour : gain;
}

static double sum_bins(const Landscape *land, const Query *query) {
    double *sums = query->sums, total = 0;
    int64_t work = 3 * (int64_t)(land->bins + land->words) + 10 * (int64_t)land->axis_count;
    memset(sums, 0, land->bins * sizeof *sums);
    for (size_t word = 0; word < land->words; word++)
        for (Word bits = query->rows[word]; bits; bits &= bits - 1) {
            const size_t row = word * 64 + lowest_bit(bits);
            const double gain = favoured(land, query, row);
            const uint32_t *bin = land->row_bins + land->row_start[row];
            const uint32_t *end = land->row_bins + land->row_start[row + 1];
            work += end - bin + 10;
            for (; bin < end; bin++) sums[*bin] += gain;
            total += gain;
        }
    *query->work += work;
    return total;
}

/* Keeping the bins from `bin` up leaves `gain`. */
typedef struct {
    int axis, bin;
    double gain;
} Cut;

static uint32_t highest_rank(const Query *query, const Axis *axis) {
    return query->anchor < 0 ? UINT32_MAX : rank_of(axis, (size_t)query->anchor);
}

static Cut coarse_cut(const Landscape *land, const Query *query, int index, double total) {
    const Axis *axis = land->axes + index;
    double *sums = query->sums + axis->first, others = 0;
    for (int bin = 0; bin < axis->bins; bin++) others += bin == axis->fullest ? 0 : sums[bin];
    sums[axis->fullest] = total - others;
    const uint32_t highest = highest_rank(query, axis);
    Cut best = {index, 0, total};
    for (int bin = 1; bin < axis->bins; bin++) {
        total -= sums[bin - 1];
        if (total <= best.gain) continue;
        const size_t start = land->bin_start[axis->first + bin];
        if ((axis->ranks ? axis->ranks[axis->order[start]] : 1) > highest) break;
        best = (Cut){index, bin, total};
    }
    return best;
}

/* Try each threshold within the two bins that meet at a cut. */
static void refine(const Landscape *land, const Query *query, Cut cut, Condition *best,
                   double *most) {
    const Axis *axis = land->axes + cut.axis;
    if (!axis->ranks) {
        if (cut.bin && cut.gain > *most) *most = cut.gain, *best = (Condition){cut.axis, 0};
        return;
    }
    const int low = cut.bin - (cut.bin > 0);
    const size_t start = land->bin_start[axis->first + low], end = bin_end(land, axis, cut.bin);
    const uint32_t highest = highest_rank(query, axis);
    double gain = cut.gain + (cut.bin ? query->sums[axis->first + low] : 0);
    int64_t dropped = -1;
    for (size_t place = start; place < end; place++) {
        const uint32_t row = axis->order[place];
        if (!has(query->rows, row)) continue;
        const uint32_t rank = axis->ranks[row];
        if (rank > highest) break;
        /* The threshold goes midway between the last row dropped and the first kept. */
        if (dropped >= 0 && rank > dropped && gain > *most)
            *most = gain, *best = (Condition){cut.axis, (int32_t)((dropped + rank - 1) / 2)};
        gain -= favoured(land, query, row);
        dropped = rank;
    }
    *query->work += 4 * (int64_t)(end - start);
    if (cut.bin && cut.gain > *most) {
        const uint32_t rank = axis->ranks[axis->order[land->bin_start[axis->first + cut.bin]]];
        *most = cut.gain, *best = (Condition){cut.axis, (int32_t)rank - 1};
    }
}

double best_condition(const Landscape *land, const Query *query, Condition *best) {
    const double total = sum_bins(land, query);
    const int only = query->only_axis;
    Cut first = {-1, 0, -INFINITY}, second = first;
    double most = total;
    *best = (Condition){-1, 0};
    for (int axis = only < 0 ? 0 : only; axis < (only < 0 ? land->axis_count : only + 1); axis++) {
        const Cut cut = coarse_cut(land, query, axis, total);
        if (axis == query->also_axis) refine(land, query, cut, best, &most);
        else if (cut.gain > first.gain) second = first, first = cut;
        else if (cut.gain > second.gain) second = cut;
    }
    if (first.axis >= 0) refine(land, query, first, best, &most);
    if (second.axis >= 0) refine(land, query, second, best, &most);
    return most;
}
