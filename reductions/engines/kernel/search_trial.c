/* Greedy trials beside the bitset search. They find good rules early, and those prune the tree.

   A trial starts from the root, with a random part of the best trial so far. It adds the variable
   with the largest gain - caution * price, and grows less cautious whenever none qualifies.
   Caution matters when positives are rare, since the plain greedy choice then loses most. */
#include "search.h"

static unsigned random_below(Trials *trials, unsigned limit) {
    return next_random(&trials->random) % limit;
}

bool trial_is_due(const Search *search) {
    const Trials *trials = &search->trials;
    if (search->base.observer) return false;
    return trials->work * (uint64_t)(4 + trials->failures / 4) <= search->base.work;
}

static void start_trial(Search *search) {
    Trials *trials = &search->trials;
    const Node *root = search->nodes;
    Node *node = &trials->node;
    const bool afresh = random_below(trials, 8) == 0;
    node->table = root->table;
    node->count = 0;
    for (int i = 0; i < trials->kept_count && !afresh; i++)
        if (random_below(trials, 3)) node->columns[node->count++] = trials->kept[i];
    const Word *all = root->live[POSITIVE];
    Word *left = node->live[POSITIVE];
    node->paid = root->paid + strip(search, root, POSITIVE, all, NULL, 0, left);
    node->paid -= strip(search, root, POSITIVE, all, node->columns, node->count, left);
    node->accepted = strip(search, root, NEGATIVE, root->live[NEGATIVE], node->columns, node->count,
                           node->live[NEGATIVE]);
    trials->caution = trials->work ? 1 << random_below(trials, 5) : 1;
}

static void finish_trial(Search *search) {
    Trials *trials = &search->trials;
    const Node *node = &trials->node;
    const Weight cost = node->paid + node->accepted;
    trials->caution = 0;
    trials->failures = MIN(trials->failures + 1, 240);
    if (trials->kept_count && cost > trials->kept_cost) return;
    memcpy(trials->kept, node->columns, (size_t)node->count * sizeof(int));
    trials->kept_count = node->count;
    trials->kept_cost = cost;
}

static void offer_trial(Search *search) {
    const Node *root = search->nodes, *node = &search->trials.node;
    if (node->paid + node->accepted >= search->base.target) return;
    int size = root->rule_size;
    memcpy(search->base.solution, search->rule, (size_t)size * sizeof(int));
    for (int i = 0; i < node->count; i++)
        search->base.solution[size++] = root->table->variables[node->columns[i]];
    record_solution(&search->base, size, node->paid + node->accepted);
    search->trials.failures = 0;
}

/* Add one variable to the trial. False if none helps. */
static bool extend_trial(Search *search) {
    Trials *trials = &search->trials;
    const Node *root = search->nodes;
    Node *node = &trials->node;
    if (root->rule_size + node->count >= search->max_size) return false;
    tally(search, node, POSITIVE, root->columns, root->count, node->prices);
    tally(search, node, NEGATIVE, root->columns, root->count, search->gains);
    for (; trials->caution; trials->caution /= 2) {
        const int best = best_saving(search->gains, node->prices, root->count, trials->caution);
        if (best < 0) continue;
        node->columns[node->count++] = root->columns[best];
        node->paid += node->prices[best];
        node->accepted -= search->gains[best];
        for (int s = 0; s < 2; s++)
            strip(search, node, s, node->live[s], root->columns + best, 1, node->live[s]);
        return true;
    }
    return false;
}

void advance_trial(Search *search) {
    const uint64_t before = search->base.work;
    if (!search->trials.caution)
        start_trial(search);
    else if (!extend_trial(search))
        finish_trial(search);
    offer_trial(search);
    search->base.work += 50;
    search->trials.work += search->base.work - before;
}
