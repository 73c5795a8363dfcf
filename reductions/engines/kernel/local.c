/* A descent moves one chain at a time to its best step. Once none helps, the rule is kicked:
   some of its conditions are dropped or moved, or the two mistakes get other prices for a pass. */
#include "local.h"

/* Descents in a row that fail to beat a run's best rule, before a new run starts from nothing. */
#define PATIENCE 100

typedef struct {
    int chain, step;
} Condition;

typedef struct {
    Condition *conditions;
    int size;
    Weight cost;
} Rule;

typedef struct {
    Searcher base;
    Grid *grid;
    int max_size;
    uint64_t random;
    Rule rule, kept; /* in descent, and the one that kicks start from */
    Weight record;   /* the least cost of this run */
    int failures;
    bool *used;    /* for each chain, whether the rule has it */
    int *order;    /* of the chains */
    View view;     /* the rows that the rule accepts, less one condition while that is moved */
    View *later;   /* later[i] has the rows that the conditions from i on accept */
    View earlier;
    Weight positives;
} Local;

static const Methods methods;

static int random_below(Local *local, int limit) {
    return (int)(next_random(&local->random) % (unsigned)limit);
}

static void release(Searcher *searcher) {
    Local *local = (Local *)searcher;
    for (int i = 0; local->later && i <= local->max_size; i++) view_free(&local->later[i]);
    view_free(&local->view);
    view_free(&local->earlier);
    grid_release(local->grid);
    free(local->later);
    free(local->rule.conditions);
    free(local->kept.conditions);
    free(local->used);
    free(local->order);
    free(local->base.solution);
    free(local);
}

Searcher *local_new(Grid *grid, int max_size, uint64_t seed) {
    Local *local = NEW(Local, 1);
    if (!local) return NULL;
    local->base = (Searcher){.methods = &methods, .target = NEVER};
    local->grid = grid;
    grid->users++;
    local->max_size = max_size < 0 ? grid->chain_count : MIN(max_size, grid->chain_count);
    local->random = seed;
    local->rule = (Rule){NEW(Condition, local->max_size), 0, NEVER};
    local->kept = (Rule){NEW(Condition, local->max_size), 0, NEVER};
    local->record = NEVER;
    local->base.solution = NEW(int, local->max_size);
    local->used = NEW(bool, grid->chain_count);
    local->order = NEW(int, grid->chain_count);
    local->later = NEW(View, local->max_size + 1);
    if (!view_init(&local->view, grid, &local->base.work) ||
        !view_init(&local->earlier, grid, &local->base.work) || !local->rule.conditions ||
        !local->kept.conditions || !local->base.solution || !local->used || !local->order ||
        !local->later) {
        release(&local->base);
        return NULL;
    }
    for (int c = 0; c < grid->chain_count; c++) local->order[c] = c;
    return &local->base;
}

/* Load the rows of `from` that a condition accepts, or all. Returns the cost of accepting them. */
static Weight load(const Local *local, View *view, Word *const from[2],
                   const Condition *condition) {
    Weight costs[2];
    for (int s = 0; s < 2; s++)
        costs[s] = condition ? view_cut(view, s, from[s], condition->chain, condition->step)
                             : view_load(view, s, from[s]);
    return local->positives - costs[POSITIVE] + costs[NEGATIVE];
}

/* The best step of a chain on the view, if it changes the cost by less than `*limit`. */
static bool try_chain(Local *local, int chain, Weight *limit, Condition *best) {
    const Grid *grid = local->grid;
    const int top = last_cell(&grid->chains[chain]);
    const int step = view_scan(&local->view, chain, top, grid->prices, limit, BEST_STEP);
    if (step >= 0) *best = (Condition){chain, step};
    return step >= 0;
}

/* Move or drop each condition in turn. In a rule of the largest size it may move to any chain. */
static bool move_conditions(Local *local) {
    Rule *rule = &local->rule;
    const Grid *grid = local->grid;
    const int size = rule->size;
    Weight cost = 0;
    for (int i = size; i >= 0; i--) {
        View *later = &local->later[i];
        if (!later->grid && !view_init(later, grid, &local->base.work)) return false;
        memcpy(later->unit, local->view.unit, sizeof later->unit);
        cost = i == size ? load(local, later, grid->rows, NULL)
                         : load(local, later, later[1].live, &rule->conditions[i]);
    }
    load(local, &local->earlier, grid->rows, NULL);
    rule->size = 0;
    for (int i = 0; i < size; i++) {
        for (int s = 0; s < 2; s++)
            for (size_t w = 0; w < grid->sides[s].words; w++)
                local->view.live[s][w] = local->earlier.live[s][w] & local->later[i + 1].live[s][w];
        const Weight without = load(local, &local->view, local->view.live, NULL);
        Condition condition = rule->conditions[i];
        Weight limit = MIN(cost - without, 0);
        local->used[condition.chain] = false;
        try_chain(local, condition.chain, &limit, &condition);
        for (int c = 0; size == local->max_size && c < grid->chain_count; c++)
            if (!local->used[c]) try_chain(local, c, &limit, &condition);
        cost = without + limit;
        if (!limit) continue;
        local->used[condition.chain] = true;
        rule->conditions[rule->size++] = condition;
        load(local, &local->earlier, local->earlier.live, &condition);
    }
    rule->cost = cost;
    return true;
}

/* Add whatever helps, trying the chains in a random order. */
static void add_conditions(Local *local) {
    Rule *rule = &local->rule;
    const int chains = local->grid->chain_count;
    load(local, &local->view, local->earlier.live, NULL);
    for (int i = 0; i < chains && rule->size < local->max_size; i++) {
        const int other = i + random_below(local, chains - i), chain = local->order[other];
        local->order[other] = local->order[i];
        local->order[i] = chain;
        Weight limit = 0;
        Condition *condition = &rule->conditions[rule->size];
        if (local->used[chain] || !try_chain(local, chain, &limit, condition)) continue;
        local->used[chain] = true;
        rule->size++;
        rule->cost = load(local, &local->view, local->view.live, condition);
    }
}

/* One pass, with each mistake at a multiple of its price. False without memory. */
static bool improve(Local *local, int lost_price, int accepted_price) {
    Rule *rule = &local->rule;
    local->view.unit[POSITIVE] = lost_price * local->grid->unit[POSITIVE];
    local->view.unit[NEGATIVE] = accepted_price * local->grid->unit[NEGATIVE];
    local->positives = view_load(&local->view, POSITIVE, local->grid->rows[POSITIVE]);
    memset(local->used, 0, (size_t)local->grid->chain_count * sizeof(bool));
    for (int i = 0; i < rule->size; i++) {
        const int other = random_below(local, i + 1);
        const Condition condition = rule->conditions[i];
        rule->conditions[i] = rule->conditions[other];
        rule->conditions[other] = condition;
        local->used[condition.chain] = true;
    }
    if (!move_conditions(local)) return give_up(&local->base);
    add_conditions(local);
    return true;
}

static void copy_rule(Rule *to, const Rule *from) {
    memcpy(to->conditions, from->conditions, (size_t)from->size * sizeof(Condition));
    to->size = from->size;
    to->cost = from->cost;
}

/* Keep the rule unless it is clearly worse than this run's best. */
static void judge(Local *local) {
    const Weight cost = local->rule.cost;
    local->failures = cost < local->record ? 0 : local->failures + 1;
    local->record = MIN(local->record, cost);
    if (cost <= local->kept.cost || cost - local->record <= local->record / 100)
        copy_rule(&local->kept, &local->rule);
    if (local->failures < PATIENCE) return;
    local->kept.size = local->failures = 0;
    local->kept.cost = local->record = NEVER;
}

static bool kick(Local *local) {
    Rule *rule = &local->rule;
    copy_rule(rule, &local->kept);
    for (int count = 1 + random_below(local, 2 + rule->size / 4); count && rule->size; count--) {
        Condition *condition = &rule->conditions[random_below(local, rule->size)];
        const int steps = local->grid->chains[condition->chain].count;
        if (random_below(local, 2))
            *condition = rule->conditions[--rule->size];
        else
            condition->step = random_below(local, MIN(2 * condition->step + 2, steps));
    }
    const bool reprice = !rule->size || random_below(local, 2);
    const bool whole = !reprice || improve(local, 1 + random_below(local, 6), 2);
    rule->cost = NEVER;
    return whole;
}

static bool step(Searcher *searcher) {
    Local *local = (Local *)searcher;
    const Rule *rule = &local->rule;
    const Weight before = rule->cost;
    searcher->work += 100;
    if (!improve(local, 1, 1)) return false;
    if (rule->cost < searcher->target) {
        for (int i = 0; i < rule->size; i++) {
            const Chain *chain = &local->grid->chains[rule->conditions[i].chain];
            searcher->solution[i] = chain->steps[rule->conditions[i].step].variable;
        }
        record_solution(searcher, rule->size, rule->cost);
    }
    if (rule->cost < before) return true;
    judge(local);
    return kick(local);
}

static Weight bound(const Searcher *searcher) {
    (void)searcher;
    return 0;
}

/* A copy makes runs of its own. */
static Searcher *split(Searcher *searcher) {
    Local *local = (Local *)searcher;
    return local_new(local->grid, local->max_size, next_random(&local->random));
}

static const Methods methods = {step, bound, split, release};
