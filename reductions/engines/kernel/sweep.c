/* The sweep search's walk: a stack of boxes, each narrowed until it has to be halved. */
#include "sweep.h"

/* The local search gets one part in this many of the work. */
#define DESCENT_SHARE 16

static const Methods methods;

static void pop(Sweep *sweep) {
    Pending *top = &sweep->stack[--sweep->depth];
    slabs_release(top->slabs);
    free(top->box);
}

static void release(Searcher *searcher) {
    Sweep *sweep = (Sweep *)searcher;
    while (sweep->depth) pop(sweep);
    free(sweep->stack);
    free(sweep->cuts);
    free(sweep->hits);
    free(sweep->spare);
    free(sweep->order);
    free(sweep->first);
    free(sweep->needed);
    free(sweep->members);
    free(sweep->cores);
    free(sweep->links);
    free(sweep->last_links);
    free(sweep->base.solution);
    free(sweep);
}

static void save_box(Pending *pending) {
    memcpy(pending->box, pending->slabs->box, pending->slabs->chains * sizeof(Range));
}

static Slabs *load_box(const Pending *pending) {
    Slabs *slabs = pending->slabs;
    for (Index c = 0; c < slabs->chains; c++)
        if (memcmp(&slabs->box[c], &pending->box[c], sizeof(Range)))
            slabs_move(slabs, c, pending->box[c]);
    slabs->work += 50 + 5 * (uint64_t)slabs->chains;
    return slabs;
}

/* Put the loaded box on the stack. NULL without memory. */
static Pending *push(Sweep *sweep, Slabs *slabs, Weight bound) {
    if (sweep->depth == sweep->capacity) {
        Pending *stack = realloc(sweep->stack, (2 * sweep->capacity + 16) * sizeof(Pending));
        if (!stack) return NULL;
        sweep->stack = stack;
        sweep->capacity = 2 * sweep->capacity + 16;
    }
    Range *box = NEW(Range, slabs->chains);
    if (!box) return NULL;
    slabs->users++;
    Pending *top = &sweep->stack[sweep->depth++];
    *top = (Pending){slabs, box, bound};
    save_box(top);
    return top;
}

Searcher *sweep_new(Slabs *slabs, int max_size) {
    Sweep *sweep = NEW(Sweep, 1);
    if (sweep) {
        const int variables = slabs->fixed_count + (int)slabs->chains;
        sweep->base = (Searcher){.methods = &methods, .target = NEVER};
        sweep->max_size = max_size < 0 ? variables : max_size;
        sweep->base.solution = NEW(int, variables);
        sweep->cuts = NEW(Index, slabs->chains);
        sweep->hits = NEW(Index, slabs->rows);
        sweep->spare = NEW(Weight, slabs->rows);
        sweep->order = NEW(Index, slabs->rows);
        sweep->first = NEW(Index, slabs->chains);
        sweep->needed = NEW(Index, slabs->chains);
        sweep->members = NEW(Index, slabs->chains);
        sweep->cores = NEW(Core, slabs->rows);
        sweep->last_links = NEW(Index, slabs->rows);
        if (!sweep->base.solution || !sweep->cuts || !sweep->hits || !sweep->spare ||
            !sweep->order || !sweep->first || !sweep->needed || !sweep->members ||
            !sweep->cores || !sweep->last_links || !push(sweep, slabs, slabs->paid)) {
            release(&sweep->base);
            sweep = NULL;
        }
    }
    slabs_release(slabs);
    return (Searcher *)sweep;
}

/* Halve the slab with most at stake in both labels, just past its middle positive. The box on top
   keeps the tighter cuts, and a new one above it takes the looser cuts. */
static bool branch(Sweep *sweep, Slabs *slabs) {
    Index chain = 0;
    Weight price = 0;
    double highest = -1;
    const bool binds = size_binds(sweep, slabs);
    for (Index c = 0; c < slabs->chains; c++) {
        if (slabs->box[c].begin == slabs->box[c].end) continue;
        Weight lost = 0;
        double shares = 0; /* of negatives, each divided among the slabs that hold it */
        for (Index i = slabs->box[c].begin; i < slabs->box[c].end; i++) {
            const Index row = slabs->entries[i].row;
            lost -= MIN(slabs->gains[row].least, 0);
            shares += (double)MAX(slabs->gains[row].most, 0) / slabs->states[row].slabs;
        }
        slabs->work += 2 * (slabs->box[c].end - slabs->box[c].begin);
        /* Under a limit on size, narrow chains in the rule leave more orphans to prune by. */
        const double score = (binds && in_rule(slabs, c) ? 4 : 1) * (double)lost * shares;
        if (score > highest) {
            highest = score;
            price = lost;
            chain = c;
        }
    }
    const Range range = slabs->box[chain];
    Index loose_end = range.begin, tight_begin = range.begin;
    for (Weight lost = 0; tight_begin < range.end && 9 * lost <= 5 * price;) {
        loose_end = tight_begin;
        do lost -= MIN(slabs->gains[slabs->entries[tight_begin].row].least, 0);
        while (!slabs->entries[tight_begin++].cut_after);
    }
    Pending *above = push(sweep, slabs, sweep->stack[sweep->depth - 1].bound);
    if (!above) return give_up(&sweep->base);
    above->box[chain].end = loose_end;
    above[-1].box[chain].begin = tight_begin;
    observe_split(&sweep->base, cut_variable(slabs, chain, tight_begin));
    return true;
}

static bool shrank(const Slabs *slabs, size_t before) {
    return slabs->undecided < before - before / 12;
}

/* Narrow, compact or halve the box on top. A box that narrows well gets another turn. */
static bool refine(Sweep *sweep, Pending *top) {
    Slabs *slabs = top->slabs;
    const size_t before = slabs->undecided;
    observe(&sweep->base, NARROW);
    if (!trim_box(sweep, slabs)) {
        top->bound = NEVER;
        return true;
    }
    top->bound = MAX(top->bound, slabs->paid);
    if (!slabs->undecided) {
        start_descent(sweep, slabs);
        top->bound = NEVER;
        return true;
    }
    if (2 * slabs->undecided < slabs->starts[slabs->chains]) {
        top->slabs = slabs_compact(slabs);
        sweep->base.work += slabs->work;
        slabs->work = 0;
        slabs_release(slabs);
        slabs = top->slabs;
        if (!slabs) return give_up(&sweep->base);
    }
    if (!shrank(slabs, before)) {
        const Weight cores = bound_by_cores(sweep, slabs);
        top->bound = MAX(top->bound, cores);
    }
    save_box(top);
    if (top->bound >= sweep->base.target || shrank(slabs, before) || !slabs->undecided) return true;
    return branch(sweep, slabs);
}

static bool step(Searcher *searcher) {
    Sweep *sweep = (Sweep *)searcher;
    if (!sweep->depth) return false;
    Pending *top = &sweep->stack[sweep->depth - 1];
    if (top->bound >= searcher->target) {
        sweep->descending = false;
        observe(searcher, CLOSE);
        pop(sweep);
        return true;
    }
    Slabs *slabs = load_box(top);
    if (sweep->descending) {
        sweep->descending = descend(sweep, slabs);
        sweep->descent_work += slabs->work;
    } else if (!searcher->observer && DESCENT_SHARE * sweep->descent_work <= searcher->work &&
               size_left(sweep, slabs) >= 0) {
        start_descent(sweep, slabs);
        sweep->descending = true;
        sweep->descent_work += slabs->work;
    } else if (!refine(sweep, top)) {
        return false;
    }
    slabs = sweep->stack[sweep->depth - 1].slabs;
    searcher->work += slabs->work;
    slabs->work = 0;
    return true;
}

static Weight bound(const Searcher *searcher) {
    const Sweep *sweep = (const Sweep *)searcher;
    Weight least = NEVER;
    for (size_t i = 0; i < sweep->depth; i++) least = MIN(least, sweep->stack[i].bound);
    return least;
}

/* Give away the box at the bottom of the stack, which is the largest. */
static Searcher *split(Searcher *searcher) {
    Sweep *sweep = (Sweep *)searcher;
    if (sweep->depth < 2) return NULL;
    const Pending bottom = sweep->stack[0];
    Slabs *slabs = slabs_compact(load_box(&bottom));
    Sweep *copy = slabs ? (Sweep *)sweep_new(slabs, sweep->max_size) : NULL;
    if (!copy) return NULL;
    copy->base.target = searcher->target;
    copy->stack[0].bound = bottom.bound;
    memmove(sweep->stack, sweep->stack + 1, (sweep->depth - 1) * sizeof(Pending));
    sweep->stack[sweep->depth - 1] = bottom;
    pop(sweep);
    return &copy->base;
}

static const Methods methods = {step, bound, split, release};
