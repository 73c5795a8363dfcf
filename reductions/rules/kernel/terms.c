#include "terms.h"

static size_t *find_hash_slot(size_t *slot, const Terms *list, const Word *cover) {
    Word hash = 0;
    for (size_t word = 0; word < list->words; word++) {
        hash = (hash ^ cover[word]) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    for (*slot = hash & (list->table_size - 1); list->table[*slot];
         *slot = (*slot + 1) & (list->table_size - 1))
        if (!memcmp(cover, cover_of(list, list->table[*slot] - 1), list->words * sizeof(Word)))
            break;
    return slot;
}

static bool make_room(Terms *list) {
    if (list->count < list->room) return true;
    if (list->count >= list->most) return false;
    const size_t room = 2 * list->room + 64 < list->most ? 2 * list->room + 64 : list->most;
    Term *terms = realloc(list->terms, room * sizeof *terms);
    if (terms) list->terms = terms;
    Word *covers = realloc(list->covers, (room * list->words + 1) * sizeof *covers);
    if (covers) list->covers = covers;
    free(list->table);
    for (list->table_size = 1; list->table_size < 2 * room;) list->table_size *= 2;
    list->table = allocate(list->table_size, sizeof *list->table);
    if (!terms || !covers || !list->table) return false;
    list->room = room;
    for (size_t term = 0, slot; term < list->count; term++)
        list->table[*find_hash_slot(&slot, list, cover_of(list, term))] = (int32_t)term + 1;
    return true;
}

static size_t layer_words(const Layer *layer, size_t rows) {
    size_t members = 0;
    for (size_t row = 0; row < rows; row++) members += packed_bit(layer->rows, row);
    return (members + 63) / 64;
}

bool terms_start(Terms *list, size_t rows, int variables, const uint8_t *packed,
                 const Layer *layers, int positive_layers, int layer_count, int max_size,
                 size_t most_bytes) {
    *list = (Terms){.variables = variables, .max_size = max_size};
    for (int layer = 0; layer < layer_count; layer++) {
        list->words += layer_words(layers + layer, rows);
        if (layer < positive_layers) list->positive_words = list->words;
    }
    const size_t words = list->words, column_bytes = (rows + 63) / 64 * 8;
    list->most = 2 + most_bytes / (words * sizeof(Word) + 4 * sizeof(Term));
    list->weights = allocate(words, sizeof *list->weights);
    list->columns = allocate((size_t)variables * words, sizeof(Word));
    if (!list->weights || !list->columns || !make_room(list)) return false;
    memset(list->covers, 0, words * sizeof(Word));
    Term *empty = list->terms;
    *empty = (Term){-1, -1, 0, 0, 0};
    size_t place = 0, slot;
    for (int layer = 0; layer < layer_count; layer++, place = (place + 63) / 64 * 64)
        for (size_t row = 0; row < rows; row++) {
            if (!packed_bit(layers[layer].rows, row)) continue;
            const size_t word = place >> 6, bit = place++ & 63;
            list->weights[word] = layers[layer].weight;
            *(layer < positive_layers ? &empty->positives : &empty->negatives) +=
                layers[layer].weight;
            list->covers[word] |= (Word)1 << bit;
            for (size_t variable = 0; variable < (size_t)variables; variable++)
                list->columns[variable * words + word] |=
                    (Word)packed_bit(packed + variable * column_bytes, row) << bit;
        }
    list->table[*find_hash_slot(&slot, list, list->covers)] = 1;
    list->count = 1;
    return true;
}

/* A term is extended only by later variables. Terms are made in order of size and then of their
 * variables, so the first spelling of a cover is its least, and every prefix of a least spelling
 * is the least of its own cover. So skipping the others loses nothing. */
COUNTING Progress terms_extend(Terms *list, int64_t target, int64_t *work) {
    const size_t words = list->words, split = list->positive_words;
    for (; list->parent < list->count; list->variable = 0, list->parent++) {
        const Term parent = list->terms[list->parent];
        if (parent.size >= list->max_size) break;
        if (list->variable <= parent.variable) list->variable = parent.variable + 1;
        for (; list->variable < list->variables; list->variable++) {
            if (*work <= 0) return RUNNING;
            if (!make_room(list)) return TOO_MANY;
            *work -= 2 * (int64_t)words + 5;
            const Word *from = cover_of(list, list->parent);
            const Word *column = list->columns + list->variable * words;
            Term term = {(int32_t)list->parent, list->variable, parent.size + 1, 0, 0};
            term.negatives = parent.negatives - weigh_but(list, from, column, split, words);
            if (term.negatives == parent.negatives) continue;
            if (term.negatives >= target && term.size == list->max_size) continue;
            term.positives = parent.positives - weigh_but(list, from, column, 0, split);
            if (!term.positives) continue;
            Word *cover = list->covers + list->count * words;
            for (size_t word = 0; word < words; word++) cover[word] = from[word] & column[word];
            size_t slot;
            *work -= 8 * (int64_t)words + 100;
            if (list->table[*find_hash_slot(&slot, list, cover)]) continue;
            list->terms[list->count++] = term;
            list->table[slot] = (int32_t)list->count;
        }
    }
    return FINISHED;
}

void terms_free(Terms *list) {
    free(list->weights);
    free(list->columns);
    free(list->terms);
    free(list->covers);
    free(list->table);
}
