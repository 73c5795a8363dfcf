/* One node of the band search. */
#include "bands.h"

/* A chain is cut into at most this many bands. The last pick has fewer, as it is quick to halve. */
#define BANDS 8
#define LAST_BANDS 4
/* While the picks span this many cells, it does not pay to scan within one. */
#define WIDE_PICKS 8

static int by_key(const void *left, const void *right) {
    const Child *a = left, *b = right;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return a->pick.first != b->pick.first ? a->pick.first - b->pick.first
                                          : a->pick.chain - b->pick.chain;
}

/* Price the cells of an open chain, and list its bands. A band's `bound` is left at its price. */
static void list_bands(Bands *bands, BandNode *node, Opening *opening) {
    const View *view = &node->view;
    const Chain *chain = &bands->grid->chains[opening->chain];
    const Weight room = bands->base.target - node->paid, unit = view->unit[POSITIVE];
    Weight *prices = node->own_prices + chain->first_cell;
    int cells = 0;
    while (cells <= opening->top &&
           unit * (prices[cells] = view_count(view, POSITIVE, chain->first_cell + cells)) < room)
        cells++;
    const int width =
        1 + last_cell(chain) / (node->size + 2 == bands->max_size ? LAST_BANDS : BANDS);
    for (int first = 0; first < cells; first += width) {
        const int last = MIN(first + width, cells) - 1;
        const Weight reach =
            view->unit[NEGATIVE] * view_count(view, NEGATIVE, chain->first_cell + last);
        node->children[node->count++] =
            (Child){.pick = {opening->chain, first << chain->shift, last_step(chain, last)},
                    .key = unit * prices[(first + last) / 2] + reach,
                    .reach = reach,
                    .bound = unit * prices[first]};
    }
}

/* Note a chain's new reach among the `count` largest. */
static void rank_reach(Bands *bands, int count, int chain, Weight reach) {
    int at = 0;
    while (at < count - 1 && bands->holders[at] != chain) at++;
    if (reach <= bands->largest[at]) return;
    for (; at && bands->largest[at - 1] < reach; at--) {
        bands->largest[at] = bands->largest[at - 1];
        bands->holders[at] = bands->holders[at - 1];
    }
    bands->largest[at] = reach;
    bands->holders[at] = chain;
}

/* The negatives that a child leaves, if its later picks exclude as many as any can. */
static Weight beyond_reach(const Bands *bands, const BandNode *node, const Child *child) {
    Weight left = node->accepted - child->reach;
    for (int i = 0, picks = bands->max_size - node->size - 1; picks && left > 0; i++)
        if (bands->holders[i] != child->pick.chain) {
            left -= bands->largest[i];
            picks--;
        }
    return left;
}

bool list_picks(Bands *bands, BandNode *node) {
    const int left = bands->max_size - node->size;
    node->halved = -1;
    node->count = 0;
    node->next = -1;
    node->prices = node->own_prices;
    for (int i = 0; i < node->opening_count; i++) list_bands(bands, node, &node->openings[i]);
    qsort(node->children, (size_t)node->count, sizeof(Child), by_key);
    bands->base.work += 100 * (uint64_t)node->count;
    for (int i = 0; i < left; i++) {
        bands->largest[i] = 0;
        bands->holders[i] = -1;
    }
    const Word *unavoidable = node->view.live[NEGATIVE];
    for (Child *child = node->children; child < node->children + node->count; child++) {
        const Pick pick = child->pick;
        const Weight least =
            view_cut(&bands->scratch, NEGATIVE, unavoidable, pick.chain, pick.last);
        /* An observer follows this argument only for the last condition. */
        const Weight unreached =
            bands->base.observer && left > 2 ? 0 : beyond_reach(bands, node, child);
        unavoidable = bands->scratch.live[NEGATIVE];
        child->bound += node->paid + MAX(least, unreached);
        rank_reach(bands, left, pick.chain, child->reach);
    }
    observe(&bands->base, NARROW);
    for (int t = node->count; t-- && bands->base.observer;) {
        const Pick pick = node->children[t].pick;
        observe_split(&bands->base, bands->grid->chains[pick.chain].steps[pick.first].first);
    }
    node->opening_count = 0;
    return true;
}

void load_negatives(BandNode *node) {
    const Word *from = node->view.grid->rows[NEGATIVE];
    for (const Pick *pick = node->picks; pick < node->picks + node->size; pick++) {
        node->accepted = view_cut(&node->view, NEGATIVE, from, pick->chain, pick->last);
        from = node->view.live[NEGATIVE];
    }
}

/* The pick with most at stake, or -1 if the picks' last steps lose no more than their first. */
static int widest_pick(Bands *bands, const BandNode *node) {
    int widest = -1;
    Weight most = 0;
    for (int i = 0; i < node->size; i++) {
        const Pick pick = node->picks[i];
        if (pick.first == pick.last) continue;
        const Weight kept =
            view_cut(&bands->scratch, POSITIVE, node->view.live[POSITIVE], pick.chain, pick.last);
        const Weight stake = bands->positives - node->paid - kept;
        if (stake > most) {
            most = stake;
            widest = i;
        }
    }
    return widest;
}

static void offer(Bands *bands, const BandNode *node, int chain, int step, Weight cost) {
    const Chain *chains = bands->grid->chains;
    int size = 0;
    for (const Pick *pick = node->picks; size < node->size; pick++)
        bands->base.solution[size++] = chains[pick->chain].steps[pick->last].variable;
    if (step >= 0) bands->base.solution[size++] = chains[chain].steps[step].variable;
    record_solution(&bands->base, size, cost);
}

/* Keep the chains that can still beat the target. If the picks are `exact`, they do beat it. */
static void keep_openings(Bands *bands, BandNode *node, bool exact) {
    const Weight cost = node->paid + node->accepted;
    int kept = 0, cells = 0;
    for (const Pick *pick = node->picks; pick < node->picks + node->size; pick++)
        cells += (pick->last + 1 - pick->first) >> bands->grid->chains[pick->chain].shift;
    const Scan scan = exact ? BEST_STEP : cells >= WIDE_PICKS ? LAST_CELL : LAST_STEP;
    if (exact && cost < bands->base.target) offer(bands, node, -1, -1, cost);
    for (int i = 0; i < node->opening_count; i++) {
        const Opening opening = node->openings[i];
        Weight limit = bands->base.target - cost;
        if (-opening.reach >= limit) continue;
        const int step =
            view_scan(&node->view, opening.chain, opening.top, node->prices, &limit, scan);
        if (step < 0) continue;
        if (exact) offer(bands, node, opening.chain, step, cost + limit);
        const int top = step >> bands->grid->chains[opening.chain].shift;
        if (!exact) node->openings[kept++] = (Opening){opening.chain, top, NEVER};
    }
    node->opening_count = kept;
}

bool scan_last(Bands *bands, BandNode *node) {
    bands->base.work += 60;
    if (node->paid >= bands->base.target) node->opening_count = 0;
    keep_openings(bands, node, false);
    observe(&bands->base, NARROW);
    const bool open = node->opening_count || node->paid + node->accepted < bands->base.target;
    node->halved = open ? widest_pick(bands, node) : -1;
    if (node->halved < 0) {
        if (open) keep_openings(bands, node, true);
        observe(&bands->base, CLOSE);
        return false;
    }
    const Pick pick = node->picks[node->halved];
    const Chain *chain = &bands->grid->chains[pick.chain];
    /* Cells are quicker to apply than the steps within them. */
    int middle = (pick.first + pick.last + 1) / 2;
    if (middle >> chain->shift > pick.first >> chain->shift)
        middle = middle >> chain->shift << chain->shift;
    node->children[0] = (Child){.pick = {pick.chain, pick.first, middle - 1}, .bound = node->paid};
    node->children[1] = (Child){.pick = {pick.chain, middle, pick.last}, .bound = node->paid};
    node->count = 2;
    node->next = 0;
    observe_split(&bands->base, chain->steps[middle].first);
    return true;
}
