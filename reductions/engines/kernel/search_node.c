/* One node of the bitset search: which candidates are worth keeping, and each child's bound. */
#include "search.h"

static void offer(Search *search, int size, Weight cost) {
    if (cost >= search->base.target) return;
    memcpy(search->base.solution, search->rule, (size_t)size * sizeof(int));
    record_solution(&search->base, size, cost);
}

/* Keep the candidates whose price is below `room`. No branch depends on the data, since this
   is the hottest loop after the counting. */
static void keep_affordable(Node *node, const int *columns, int count, Weight room) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const Weight price = node->prices[i];
        node->columns[kept] = columns[i];
        node->prices[kept] = price;
        kept += price < room;
    }
    node->count = kept;
}

/* Dropping dear candidates leaves more negatives that nothing excludes, which makes more
   candidates too dear. Most nodes end here, before any sorting. False if the node is hopeless. */
static bool drop_dear_candidates(Search *search, Node *node) {
    for (int before = -1; node->count != before;) {
        before = node->count;
        const Weight room = search->base.target - node->paid -
                            strip(search, node, NEGATIVE, node->live[NEGATIVE], node->columns,
                                  node->count, search->scratch[NEGATIVE]);
        if (room <= 0) return false;
        keep_affordable(node, node->columns, node->count, room);
    }
    return true;
}

/* A variable that loses nothing can only help, unless it uses up the rule's size. */
static void take_free_candidates(Search *search, Node *node) {
    int kept = 0;
    for (int i = 0; i < node->count; i++) {
        const int column = node->columns[i];
        if (node->prices[i]) {
            node->columns[kept] = column;
            node->prices[kept++] = node->prices[i];
            continue;
        }
        Word *live = node->live[NEGATIVE];
        const Weight accepted = strip(search, node, NEGATIVE, live, &column, 1, live);
        if (accepted < node->accepted)
            search->rule[node->rule_size++] = node->table->variables[column];
        node->accepted = accepted;
    }
    node->count = kept;
}

static inline bool goes_before(const Candidate *a, const Candidate *b) {
    return a->price < b->price || (a->price == b->price && a->gain > b->gain);
}

static void shell_sort(Candidate *items, int count, int first_gap) {
    for (int gap = first_gap;; gap = gap / 3 | 1) {
        for (int i = gap; i < count; i++) {
            if (!goes_before(&items[i], &items[i - gap])) continue;
            const Candidate item = items[i];
            int j = i;
            for (; j >= gap && goes_before(&item, &items[j - gap]); j -= gap)
                items[j] = items[j - gap];
            items[j] = item;
        }
        if (gap == 1) return;
    }
}

/* Drop the candidates that exclude no negative, and sort the others by price, then by falling
   gain. Dealing them into buckets by price leaves little for the comparisons to do. */
static void sort_candidates(Search *search, Node *node) {
    int *columns = node->columns, *starts = search->buckets, shift = 0, fullest = 0;
    Weight *prices = node->prices, *gains = search->gains, dearest = 0;
    const int count = node->count;
    tally(search, node, NEGATIVE, columns, count, gains);
    for (int i = 0; i < count; i++) dearest = MAX(dearest, prices[i]);
    while (dearest >> shift > count) shift++;
    const int buckets = (int)(dearest >> shift) + 1;
    memset(starts, 0, ((size_t)buckets + 1) * sizeof(int));
    for (int i = 0; i < count; i++) starts[(prices[i] >> shift) + 1] += gains[i] > 0;
    for (int b = 0; b < buckets; b++) {
        fullest = MAX(fullest, starts[b + 1]);
        starts[b + 1] += starts[b];
    }
    const int kept = node->count = starts[buckets];
    Candidate *sorted = search->sorted;
    for (int i = 0; i < count; i++)
        if (gains[i])
            sorted[starts[prices[i] >> shift]++] = (Candidate){prices[i], gains[i], columns[i]};
    shell_sort(sorted, kept, fullest / 64 * 8 + 1);
    for (int i = 0; i < kept; i++) {
        prices[i] = sorted[i].price;
        gains[i] = sorted[i].gain;
        columns[i] = sorted[i].column;
    }
    search->base.work += 12 * (uint64_t)count;
}

/* The least of `accepted` that `picks` more variables leave, if none excludes over `largest`. */
static Weight beyond_reach(Weight accepted, Weight largest, int picks) {
    return largest && picks > accepted / largest ? 0 : accepted - picks * largest;
}

/* Try each child's own rule, and bound the rules below it with one running intersection. */
static void bound_children(Search *search, Node *node) {
    const int picks = search->max_size - node->rule_size - 1;
    const Word *unavoidable = node->live[NEGATIVE];
    Weight largest_gain = 0;
    for (int t = 0; t < node->count; t++) {
        const Weight paid = node->paid + node->prices[t];
        const Weight accepted = node->accepted - search->gains[t];
        search->rule[node->rule_size] = node->table->variables[node->columns[t]];
        offer(search, node->rule_size + 1, paid + accepted);
        Weight least = strip(search, node, NEGATIVE, unavoidable, node->columns + t, 1,
                             search->scratch[NEGATIVE]);
        unavoidable = search->scratch[NEGATIVE];
        if (search->capped && !search->base.observer)
            least = MAX(least, beyond_reach(accepted, largest_gain, picks));
        largest_gain = MAX(largest_gain, search->gains[t]);
        node->bounds[t] = paid + least;
    }
    while (node->count && node->bounds[node->count - 1] >= search->base.target) node->count--;
}

int best_saving(const Weight *gains, const Weight *prices, int count, int caution) {
    int best = -1;
    Weight saving = 0;
    for (int i = 0; i < count; i++)
        if (gains[i] - caution * prices[i] > saving) {
            saving = gains[i] - caution * prices[i];
            best = i;
        }
    return best;
}

/* With room for just one more variable, the best one settles the node. */
static void offer_best_addition(Search *search, Node *node) {
    tally(search, node, NEGATIVE, node->columns, node->count, search->gains);
    const int best = best_saving(search->gains, node->prices, node->count, 1);
    if (best < 0) return;
    search->rule[node->rule_size] = node->table->variables[node->columns[best]];
    offer(search, node->rule_size + 1,
          node->paid + node->prices[best] + node->accepted - search->gains[best]);
}

static bool find_children(Search *search, Node *node, const int *columns, int count,
                          Weight unavoidable) {
    node->next = 0;
    search->base.work += 40;
    if (node->rule_size == search->max_size) return false;
    tally(search, node, POSITIVE, columns, count, node->prices);
    keep_affordable(node, columns, count, search->base.target - node->paid - unavoidable);
    if (search->capped && node->rule_size + 1 == search->max_size) {
        offer_best_addition(search, node);
        return false;
    }
    if (!drop_dear_candidates(search, node)) return false;
    if (!search->capped) take_free_candidates(search, node);
    offer(search, node->rule_size, node->paid + node->accepted);
    sort_candidates(search, node);
    bound_children(search, node);
    return node->count > 0;
}

/* The rules that add only the candidates before the first open child make one leaf. */
static void report_children(Search *search, Node *node) {
    while (node->bounds[node->next] >= search->base.target) node->next++;
    observe(&search->base, NARROW);
    for (int t = node->count; t-- > node->next;)
        observe_split(&search->base, node->table->variables[node->columns[t]]);
}

bool expand_node(Search *search, Node *node, const int *columns, int count, Weight unavoidable) {
    const bool open = find_children(search, node, columns, count, unavoidable);
    if (open && search->base.observer) report_children(search, node);
    observe(&search->base, CLOSE);
    return open;
}
