#include "local.h"

#include <math.h>

/* A rule, with the rows that each of its conditions and terms accepts. */
typedef struct {
    Rule rule;
    Word *columns, *covers;
} State;

typedef struct {
    const Landscape *land;
    size_t words;
    State now, kept;
    Word *open;   /* The rows that no term but the one in hand accepts. */
    Word *chosen; /* Those of them that it accepts, perhaps but for one condition. */
    double *sums;
    double tiny; /* Gains that differ by less are equal. */
    uint64_t random;
    int64_t work;
} Search;

static uint64_t draw(Search *s, uint64_t below) {
    uint64_t z = s->random += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return (z ^ z >> 31) % below;
}

static double uniform(Search *s) { return (double)draw(s, 1 << 30) / (1 << 30); }

static Word *column(Search *s, int term, int slot) {
    return s->now.columns + ((size_t)term * s->now.rule.size + slot) * s->words;
}

static Condition *condition(Search *s, int term, int slot) {
    return s->now.rule.conditions + (size_t)term * s->now.rule.size + slot;
}

static double gain_of(Search *s, const Word *rows) {
    double gain = 0;
    for (size_t word = 0; word < s->words; word++)
        for (Word bits = rows[word]; bits; bits &= bits - 1, s->work += 2)
            gain += s->land->gains[word * 64 + lowest_bit(bits)];
    return gain;
}

/* Set `into` to the rows of `within` that meet the term's conditions, but for one slot or none. */
static void narrow(Search *s, Word *into, const Word *within, int term, int but) {
    memcpy(into, within, s->words * sizeof *into);
    for (int slot = 0; slot < s->now.rule.sizes[term]; slot++) {
        const Word *rows = column(s, term, slot);
        for (size_t word = 0; slot != but && word < s->words; word++) into[word] &= rows[word];
    }
}

/* Record what the term accepts, once it has changed. */
static void settle(Search *s, int term) {
    Word *cover = s->now.covers + term * s->words;
    if (s->now.rule.sizes[term] < 0) memset(cover, 0, s->words * sizeof *cover);
    else narrow(s, cover, s->land->everything, term, -1);
}

static void take_in_hand(Search *s, int term) {
    memcpy(s->open, s->land->everything, s->words * sizeof(Word));
    for (int other = 0; other < s->now.rule.terms; other++)
        for (size_t word = 0; other != term && word < s->words; word++)
            s->open[word] &= ~s->now.covers[other * s->words + word];
    s->work += 50 + (int64_t)s->words * s->now.rule.terms;
}

/* A slot just past the last adds a condition. */
static void put(Search *s, int term, int slot, Condition new) {
    s->now.rule.sizes[term] += slot == s->now.rule.sizes[term];
    *condition(s, term, slot) = new;
    landscape_column(s->land, new, column(s, term, slot));
    s->work += (int64_t)s->land->rows / 3;
}

static void drop(Search *s, int term, int slot) {
    const int last = --s->now.rule.sizes[term];
    *condition(s, term, slot) = *condition(s, term, last);
    memmove(column(s, term, slot), column(s, term, last), s->words * sizeof(Word));
}

static Query query(Search *s) { return (Query){s->chosen, 1, -1, -1, -1, s->sums, &s->work}; }

/* Improve one term until no slot can be filled better, and say whether its gain rose. */
static bool descend_term(Search *s, int term, int first_slot) {
    int *size = s->now.rule.sizes + term;
    if (*size < 0) return false;
    take_in_hand(s, term);
    narrow(s, s->chosen, s->open, term, -1);
    const double before = gain_of(s, s->chosen);
    double gain = before;
    for (int slot = first_slot, idle = 0;; slot++) {
        const int slots = *size + (*size < s->now.rule.size);
        if (idle++ >= slots) break;
        slot %= slots;
        narrow(s, s->chosen, s->open, term, slot);
        Query asked = query(s);
        asked.also_axis = slot < *size ? condition(s, term, slot)->axis : -1;
        Condition best;
        const double most = best_condition(s->land, &asked, &best);
        if (best.axis < 0 && slot < *size && most >= gain) drop(s, term, slot), idle = 0;
        else if (best.axis >= 0 && most > gain + s->tiny) put(s, term, slot, best), idle = 1;
        else continue;
        gain = most;
    }
    if (gain <= s->tiny) *size = -1, gain = 0;
    settle(s, term);
    return gain > before + s->tiny;
}

/* Descend on each term in turn, of which the first `idle` before `term` are done. */
static void descend(Search *s, int term, int idle) {
    for (const int terms = s->now.rule.terms; idle++ < terms; term++)
        if (descend_term(s, term % terms, 0)) idle = 1;
}

/* A random positive among the open rows, or -1. */
static int64_t open_positive(Search *s) {
    uint64_t count = 0;
    for (size_t word = 0; word < s->words; word++)
        count += count_bits(s->open[word] & s->land->positives[word]);
    if (!count) return -1;
    uint64_t skipped = draw(s, count);
    for (size_t word = 0;; word++)
        for (Word bits = s->open[word] & s->land->positives[word]; bits; bits &= bits - 1)
            if (!skipped--) return (int64_t)(word * 64 + lowest_bit(bits));
}

/* Fill the term greedily, with positives counting more at first: one condition seldom pays alone.
 * If `wild`, it must keep some random positive, and may start on a random axis. */
static void grow(Search *s, int term, bool wild) {
    int *size = s->now.rule.sizes + term;
    take_in_hand(s, term);
    Query asked = query(s);
    const int64_t anchor = open_positive(s);
    asked.anchor = wild && draw(s, 4) ? anchor : -1;
    if (wild && s->land->axis_count && draw(s, 2))
        asked.only_axis = (int)draw(s, (uint64_t)s->land->axis_count);
    const double boldness = wild ? 1.2 * uniform(s) : 0.7;
    for (*size = anchor < 0 ? -1 : *size < 0 ? 0 : *size; 0 <= *size && *size < s->now.rule.size;) {
        narrow(s, s->chosen, s->open, term, -1);
        const double net = gain_of(s, s->chosen);
        for (size_t word = 0; word < s->words; word++) s->chosen[word] &= s->land->positives[word];
        const double positives = gain_of(s, s->chosen);
        narrow(s, s->chosen, s->open, term, -1);
        const bool last = *size + 1 == s->now.rule.size;
        asked.favour = 1;
        if (!last && net < 0 && positives > 0) asked.favour += boldness * -net / positives;
        Condition best;
        best_condition(s->land, &asked, &best);
        if (best.axis >= 0) put(s, term, *size, best);
        else if (asked.only_axis < 0) break;
        asked.only_axis = -1;
    }
    settle(s, term);
}

static void remove_term(Search *s, int term) {
    s->now.rule.sizes[term] = -1;
    settle(s, term);
}

/* Change the term in one of four ways, and descend on it. */
static void shake(Search *s, int term) {
    const int terms = s->now.rule.terms, *size = s->now.rule.sizes + term;
    const uint64_t way = *size < 1 ? 0 : draw(s, terms > 1 ? 8 : 6);
    if (way < 2) {
        remove_term(s, term);
    } else if (way < 6) {
        for (uint64_t count = 1 + draw(s, 2); count-- && *size;)
            drop(s, term, (int)draw(s, (uint64_t)*size));
    } else if (way == 6) {
        remove_term(s, term);
        descend(s, term, 0);
    } else {
        const int other = (term + 1 + (int)draw(s, (uint64_t)terms - 1)) % terms;
        remove_term(s, term);
        remove_term(s, other);
        grow(s, other, true);
        descend_term(s, other, 0);
    }
    grow(s, term, true);
    descend_term(s, term, 0);
}

static double rule_gain(Search *s) {
    take_in_hand(s, -1);
    for (size_t word = 0; word < s->words; word++) s->open[word] ^= s->land->everything[word];
    return gain_of(s, s->open);
}

static int length(const Rule *rule) {
    int conditions = 0;
    for (int term = 0; term < rule->terms; term++) conditions += rule->sizes[term] + 1;
    return conditions;
}

static void copy_rule(Rule *to, const Rule *from) {
    memcpy(to->sizes, from->sizes, from->terms * sizeof *to->sizes);
    memcpy(to->conditions, from->conditions, (size_t)from->terms * from->size * sizeof(Condition));
}

static void copy_state(Search *s, State *to, const State *from) {
    const size_t bytes = from->rule.terms * s->words * sizeof(Word);
    copy_rule(&to->rule, &from->rule);
    memcpy(to->columns, from->columns, bytes * from->rule.size);
    memcpy(to->covers, from->covers, bytes);
    s->work += (int64_t)(bytes * from->rule.size / 16);
}

static void run(Search *s, Rule *best, int64_t work, int64_t rounds) {
    const int terms = best->terms;
    copy_rule(&s->now.rule, best);
    for (int term = 0; term < terms; term++) {
        for (int slot = 0; slot < best->sizes[term]; slot++)
            put(s, term, slot, *condition(s, term, slot));
        settle(s, term);
    }
    for (int term = 0; term < terms; term++) {
        if (s->now.rule.sizes[term] < 0) grow(s, term, false);
        descend_term(s, term, 0);
    }
    descend(s, 0, terms > 1 ? 0 : 1);
    const double all = s->land->positive_weight;
    const double a_row = (all + s->land->negative_weight) / (double)s->land->rows;
    double most = -INFINITY, kept = -INFINITY;
    for (double gain = rule_gain(s);;) {
        if (gain > most + s->tiny || (gain >= most && length(&s->now.rule) < length(best)))
            most = gain, copy_rule(best, &s->now.rule);
        /* Chance alone moves a count of errors by about its square root. */
        const double noise = sqrt(fmax(all - most, 0) * a_row);
        if (gain >= kept || gain >= most - 0.5 * noise * uniform(s))
            kept = gain, copy_state(s, &s->kept, &s->now);
        else copy_state(s, &s->now, &s->kept);
        if (s->work >= work || rounds-- <= 0) return;
        const int term = (int)draw(s, (uint64_t)terms);
        shake(s, term);
        gain = rule_gain(s);
        if (terms > 1 && gain != kept && gain >= kept - 3 * noise) {
            descend(s, term + 1, 1);
            gain = rule_gain(s);
        }
    }
}

static bool new_state(State *state, const Rule *shape, size_t words) {
    const size_t slots = (size_t)shape->terms * shape->size;
    state->rule = (Rule){shape->terms, shape->size, allocate(shape->terms, sizeof(int)),
                         allocate(slots, sizeof(Condition))};
    state->columns = allocate(slots * words, sizeof(Word));
    state->covers = allocate(shape->terms * words, sizeof(Word));
    return state->rule.sizes && state->rule.conditions && state->columns && state->covers;
}

static void free_state(State *state) {
    free(state->rule.sizes);
    free(state->rule.conditions);
    free(state->columns);
    free(state->covers);
}

bool improve(const Landscape *land, Rule *rule, uint64_t seed, int64_t work, int64_t rounds) {
    Search s = {.land = land, .words = land->words, .random = seed};
    s.tiny = 1e-12 * (land->positive_weight + land->negative_weight);
    s.open = allocate(s.words, sizeof(Word));
    s.chosen = allocate(s.words, sizeof(Word));
    s.sums = allocate(land->bins, sizeof(double));
    const bool ok = s.open && s.chosen && s.sums && new_state(&s.now, rule, s.words) &&
                    new_state(&s.kept, rule, s.words);
    if (ok && land->rows && rule->terms) run(&s, rule, work, rounds);
    free_state(&s.now);
    free_state(&s.kept);
    free(s.open);
    free(s.chosen);
    free(s.sums);
    return ok;
}
