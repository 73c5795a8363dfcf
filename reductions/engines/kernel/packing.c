#include "packing.h"

#define GRADES 256
#define SETS_A_CHAIN 140
#define SET_BITS 18

enum { IDLE, SERVES, NEEDS };

/* What `packing_init` works with. Each array has an item for each row. */
typedef struct {
    unsigned char *roles;
    float *scores;
    Index *lists[2]; /* the positives and the negatives: first all, and then those of one slab */
    Index counts[2];
    Index *before; /* for each listed negative, the positives that come before it */
} Rows;

void packing_free(Packing *packing) {
    free(packing->sets);
    free(packing->spare);
    free(packing->positives);
    free(packing->places);
    free(packing->negatives);
    free(packing->needs);
}

/* Sort rows by rising score, roughly. */
static void sort_rows(const Index *rows, Index count, const float *scores, Index *out) {
    Index starts[GRADES + 1] = {0};
    float highest = 1e-9f;
    for (Index i = 0; i < count; i++) highest = MAX(highest, scores[rows[i]]);
    const float scale = (GRADES - 1) / highest;
    for (Index i = 0; i < count; i++) starts[(int)(scores[rows[i]] * scale) + 1]++;
    for (int grade = 0; grade < GRADES; grade++) starts[grade + 1] += starts[grade];
    for (Index i = 0; i < count; i++) out[starts[(int)(scores[rows[i]] * scale)]++] = rows[i];
}

/* Give each row its role, and each negative room for its needs. Returns the number of needs. */
static size_t assign_roles(Packing *packing, const Slabs *slabs, Rows *rows) {
    size_t needs = 0;
    for (Index r = 0; r < slabs->rows; r++) {
        const Row *row = &slabs->states[r];
        if (!is_undecided(row) || (row->weight > 0 && row->slabs > MOST_NEEDS)) continue;
        const bool negative = row->weight > 0;
        rows->roles[r] = negative ? NEEDS : SERVES;
        rows->lists[negative][rows->counts[negative]++] = r;
        packing->places[r] = (Index)needs;
        needs += negative ? row->slabs : 0;
    }
    return needs;
}

/* A positive is the more useful, the more negatives come after it. */
static void number_positives(Packing *packing, const Slabs *slabs, Rows *rows) {
    for (Index c = 0; c < slabs->chains; c++)
        for (Index i = slabs->box[c].end, after = 0; i-- > slabs->box[c].begin;) {
            const Index row = slabs->entries[i].row;
            rows->scores[row] += (float)after;
            after += rows->roles[row] == NEEDS;
        }
    sort_rows(rows->lists[0], rows->counts[0], rows->scores, packing->positives);
    for (Index bit = 0; bit < rows->counts[0]; bit++) {
        packing->places[packing->positives[bit]] = bit;
        packing->spare[bit / 64] |= (Word)1 << bit % 64;
    }
}

/* List the needs in one slab, and return the number of the next set. A new set is made only once
   it would be a sixteenth larger than the last. Set 0 is empty. */
static Need list_needs(Packing *packing, const Slabs *slabs, Range slab, Rows *rows, Need number) {
    Index positives = 0, negatives = 0;
    for (Index i = slab.begin; i < slab.end; i++) {
        const Index row = rows->lists[0][positives] = rows->lists[1][negatives] =
            slabs->entries[i].row;
        rows->before[negatives] = positives;
        positives += rows->roles[row] == SERVES;
        negatives += rows->roles[row] == NEEDS;
    }
    const size_t words = packing->words;
    const Word *last = packing->sets;
    Need need = 0, size = 0;
    float hardness = 1;
    for (Index n = 0; n < negatives; n++) {
        if (rows->before[n] > size + size / 16) {
            Word *set = memcpy(packing->sets + number * words, last, words * sizeof(Word));
            for (; size < rows->before[n]; size++) {
                const Index bit = packing->places[rows->lists[0][size]];
                set[bit / 64] |= (Word)1 << bit % 64;
            }
            last = set;
            need = size << SET_BITS | number++;
            hardness = 1 / (float)(size + 1);
        }
        packing->needs[packing->places[rows->lists[1][n]]++] = need;
        rows->scores[rows->lists[1][n]] += hardness;
    }
    return number;
}

/* A negative is the harder to serve, the smaller the sets that it needs. */
static void list_negatives(Packing *packing, Slabs *slabs, Rows *rows) {
    Need sets = 1;
    Index count = 0;
    memset(packing->sets, 0, packing->words * sizeof(Word));
    memset(rows->scores, 0, slabs->rows * sizeof(float));
    for (Index c = 0; c < slabs->chains; c++) {
        sets = list_needs(packing, slabs, slabs->box[c], rows, sets);
        slabs->work += 20 + 5 * (slabs->box[c].end - slabs->box[c].begin);
    }
    for (Index r = 0; r < slabs->rows; r++) {
        rows->lists[0][count] = r;
        count += rows->roles[r] == NEEDS;
    }
    sort_rows(rows->lists[0], count, rows->scores, rows->lists[1]);
    for (const Index *row = rows->lists[1]; row < rows->lists[1] + count; row++) {
        const Index needs = slabs->states[*row].slabs;
        packing->negatives[packing->negative_count++] =
            (Negative){*row, packing->places[*row] - needs, needs, false};
    }
    slabs->work += 1000 + 15 * (uint64_t)slabs->rows + sets * (20 + packing->words / 2);
}

bool packing_init(Packing *packing, Slabs *slabs) {
    const Index count = slabs->rows;
    Rows rows = {NEW(unsigned char, count), NEW(float, count),
                 {NEW(Index, count), NEW(Index, count)}, {0, 0}, NEW(Index, count)};
    *packing = (Packing){.places = NEW(Index, count)};
    bool whole = rows.roles && rows.scores && rows.lists[0] && rows.lists[1] && rows.before &&
                 packing->places;
    if (whole) {
        const size_t needs = assign_roles(packing, slabs, &rows);
        const size_t sets = MIN(needs, (size_t)slabs->chains * SETS_A_CHAIN) + 1;
        packing->words = (words_for(rows.counts[0]) + 3) / 4 * 4;
        packing->sets = malloc((sets * packing->words + 1) * sizeof(Word));
        packing->needs = malloc((needs + 1) * sizeof(Need));
        packing->spare = NEW(Word, packing->words);
        packing->positives = NEW(Index, rows.counts[0]);
        packing->negatives = NEW(Negative, rows.counts[1]);
        whole = packing->sets && packing->needs && packing->spare && packing->positives &&
                packing->negatives;
    }
    if (whole) {
        number_positives(packing, slabs, &rows);
        list_negatives(packing, slabs, &rows);
    }
    free(rows.roles);
    free(rows.scores);
    free(rows.lists[0]);
    free(rows.lists[1]);
    free(rows.before);
    return whole;
}

/* By counting the smaller ones, which takes no branch. Only the empty set can be there twice. */
static inline void sort_needs(Need *needs, int count) {
    Need sorted[MOST_NEEDS] = {0};
    for (int i = 0; i < count; i++) {
        int place = 0;
        for (int j = 0; j < count; j++) place += (int)(needs[j] < needs[i]);
        sorted[place] = needs[i];
    }
    memcpy(needs, sorted, (size_t)count * sizeof(Need));
}

static inline bool intersect(const Word *a, const Word *b, size_t words, Word *restrict out) {
    Word any[4] = {0};
    for (size_t w = 0; w < words; w += 4)
        for (size_t i = 0; i < 4; i++) any[i] |= out[w + i] = a[w + i] & b[w + i];
    return (any[0] | any[1] | any[2] | any[3]) != 0;
}

VECTORISED static int search_sets(const Packing *packing, uint64_t *work, Negative *negative,
                                  int most, Index *members) {
    const size_t words = packing->words;
    Need *needs = packing->needs + negative->first, later[MOST_NEEDS];
    Word room[2][MOST_POSITIVES / 64 + 1];
    int count = (int)negative->count, size = 0;
    if (!negative->sorted && most > 1) {
        sort_needs(needs, count);
        negative->sorted = true;
        *work += 6 * (uint64_t)count;
    }
    for (; count; needs = later) {
        const Word *left = packing->spare;
        int put_off = 0, turn = 0;
        size++;
        for (int i = 0; i < count; i++) {
            const Word *set = packing->sets + (needs[i] & ((1 << SET_BITS) - 1)) * words;
            *work += 6 + words / 4;
            if (intersect(left, set, words, room[turn])) {
                left = room[turn];
                turn ^= 1;
            } else if (!i || size == most) {
                return i ? 0 : -1;
            } else {
                later[put_off++] = needs[i];
            }
        }
        size_t w = 0;
        while (!left[w]) w++;
        *members++ = packing->positives[64 * w + (size_t)lowest_bit(left[w])];
        count = put_off;
    }
    return size;
}

int find_core(Packing *packing, Slabs *slabs, Negative *negative, int most, Index *members) {
    return search_sets(packing, &slabs->work, negative, most, members);
}
