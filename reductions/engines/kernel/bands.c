/* The band search's walk: a stack of nodes, and splitting. */
#include "bands.h"

/* Halving a pick at a cell's edge leaves at most three quarters of it, or a cell. */
#define MOST_HALVINGS 48

static const Methods methods;

static void release(Searcher *searcher) {
    Bands *bands = (Bands *)searcher;
    for (int d = 0; bands->nodes && d < bands->most_depth; d++) {
        BandNode *node = &bands->nodes[d];
        view_free(&node->view);
        free(node->picks);
        free(node->openings);
        free(node->own_prices);
        free(node->children);
    }
    view_free(&bands->scratch);
    grid_release(bands->grid);
    free(bands->nodes);
    free(bands->largest);
    free(bands->holders);
    free(bands->base.solution);
    free(bands);
}

/* The node at a depth. Its arrays are allocated on the first visit. NULL without memory. */
static BandNode *node_at(Bands *bands, int depth) {
    BandNode *node = &bands->nodes[depth];
    if (node->view.grid) return node;
    const int cells = depth < bands->max_size ? bands->grid->cell_count : 0;
    node->picks = NEW(Pick, bands->max_size);
    node->openings = NEW(Opening, bands->grid->chain_count);
    node->own_prices = NEW(Weight, cells);
    node->children = NEW(Child, cells + 2);
    const bool whole = view_init(&node->view, bands->grid, &bands->base.work) && node->picks &&
                       node->openings && node->own_prices && node->children;
    return whole ? node : NULL;
}

Searcher *bands_new(Grid *grid, int max_size) {
    Bands *bands = NEW(Bands, 1);
    if (!bands) return NULL;
    bands->base = (Searcher){.methods = &methods, .target = NEVER};
    bands->grid = grid;
    grid->users++;
    bands->max_size = max_size = MIN(max_size, grid->chain_count + 1);
    bands->most_depth = (MOST_HALVINGS + 1) * max_size + 3;
    bands->base.solution = NEW(int, max_size);
    bands->nodes = NEW(BandNode, bands->most_depth);
    bands->largest = NEW(Weight, max_size);
    bands->holders = NEW(int, max_size);
    BandNode *root = bands->nodes ? node_at(bands, 0) : NULL;
    if (!view_init(&bands->scratch, grid, &bands->base.work) || !root || !bands->base.solution ||
        !bands->largest || !bands->holders) {
        release(&bands->base);
        return NULL;
    }
    bands->positives = view_load(&root->view, POSITIVE, grid->rows[POSITIVE]);
    root->accepted = view_load(&root->view, NEGATIVE, grid->rows[NEGATIVE]);
    root->prices = grid->prices;
    for (int c = 0; max_size && c < grid->chain_count; c++)
        root->openings[root->opening_count++] = (Opening){c, last_cell(&grid->chains[c]), NEVER};
    return &bands->base;
}

/* Put the node above the stack on it, if it has children. */
static void expand(Bands *bands, BandNode *node) {
    const bool picks = node->size + 1 < bands->max_size && node->opening_count > 0;
    bands->depth += picks ? list_picks(bands, node) : scan_last(bands, node);
}

/* Let later children of a node add this one's band. */
static void open_band(const Bands *bands, BandNode *node, const Child *child) {
    const int chain = child->pick.chain;
    Opening *opening = node->openings;
    while (opening < node->openings + node->opening_count && opening->chain != chain) opening++;
    node->opening_count += opening == node->openings + node->opening_count;
    *opening = (Opening){chain, child->pick.last >> bands->grid->chains[chain].shift, child->reach};
}

/* Visit the child with this pick or, without one, the child that adds nothing. */
static bool visit(Bands *bands, const BandNode *node, const Pick *pick) {
    BandNode *child = node_at(bands, bands->depth);
    if (!child) return give_up(&bands->base);
    Word *const *live = node->view.live;
    memcpy(child->picks, node->picks, (size_t)node->size * sizeof(Pick));
    child->size = node->size;
    child->prices = node->prices;
    child->opening_count = 0;
    for (int i = 0; pick && i < node->opening_count; i++)
        if (node->openings[i].chain != pick->chain)
            child->openings[child->opening_count++] = node->openings[i];
    if (pick) child->picks[node->halved < 0 ? child->size++ : node->halved] = *pick;
    const Weight kept =
        pick ? view_cut(&child->view, POSITIVE, live[POSITIVE], pick->chain, pick->first)
             : view_load(&child->view, POSITIVE, live[POSITIVE]);
    child->paid = bands->positives - kept;
    if (pick && node->halved < 0)
        child->accepted = view_cut(&child->view, NEGATIVE, live[NEGATIVE], pick->chain, pick->last);
    else if (pick && pick->last < node->picks[node->halved].last)
        load_negatives(child);
    else
        child->accepted = view_load(&child->view, NEGATIVE, live[NEGATIVE]);
    bands->base.work += 2 * (uint64_t)node->opening_count;
    expand(bands, child);
    return true;
}

static bool step(Searcher *searcher) {
    Bands *bands = (Bands *)searcher;
    if (!bands->started) {
        bands->started = true;
        expand(bands, bands->nodes);
    }
    if (!bands->depth) return false;
    BandNode *node = &bands->nodes[bands->depth - 1];
    if (node->next == node->count) {
        bands->depth--;
        return true;
    }
    if (node->next++ < 0) return visit(bands, node, NULL);
    const Child *child = &node->children[node->next - 1];
    if (node->halved < 0) open_band(bands, node, child);
    if (child->bound < searcher->target) return visit(bands, node, &child->pick);
    observe(searcher, CLOSE);
    return true;
}

static Weight bound(const Searcher *searcher) {
    const Bands *bands = (const Bands *)searcher;
    Weight least = bands->started ? NEVER : 0;
    for (const BandNode *node = bands->nodes; node < bands->nodes + bands->depth; node++)
        for (int t = node->next; t < node->count; t++)
            least = MIN(least, t < 0 ? node->paid : node->children[t].bound);
    return least;
}

/* A new search of every other child that is left at a node that picks. */
static Searcher *share_children(Bands *bands, BandNode *node) {
    Bands *copy = (Bands *)bands_new(bands->grid, bands->max_size);
    if (!copy) return NULL;
    BandNode *root = copy->nodes;
    copy->base.target = bands->base.target;
    copy->started = true;
    copy->depth = 1;
    memcpy(root->picks, node->picks, (size_t)node->size * sizeof(Pick));
    memcpy(root->openings, node->openings, (size_t)node->opening_count * sizeof(Opening));
    memcpy(root->own_prices, node->prices, (size_t)bands->grid->cell_count * sizeof(Weight));
    memcpy(root->children, node->children, (size_t)node->count * sizeof(Child));
    for (int s = 0; s < 2; s++) view_load(&root->view, s, node->view.live[s]);
    root->size = node->size;
    root->paid = node->paid;
    root->accepted = node->accepted;
    root->opening_count = node->opening_count;
    root->prices = root->own_prices;
    root->count = node->count;
    root->next = node->next;
    root->halved = -1;
    bool give = false;
    for (int t = node->next; t < node->count; t++)
        if (node->children[t].bound < bands->base.target)
            ((give = !give) ? node : root)->children[t].bound = NEVER;
    return &copy->base;
}

/* Share the highest node that has children to spare, as its subtrees are the largest. */
static Searcher *split(Searcher *searcher) {
    Bands *bands = (Bands *)searcher;
    for (int depth = 0; depth < bands->depth; depth++) {
        BandNode *node = &bands->nodes[depth];
        if (node->halved >= 0 || node->next < 0) break;
        int spare = depth + 1 < bands->depth ? 0 : -1;
        for (int t = node->next; t < node->count; t++)
            spare += node->children[t].bound < searcher->target;
        if (spare > 0) return share_children(bands, node);
    }
    return NULL;
}

static const Methods methods = {step, bound, split, release};
