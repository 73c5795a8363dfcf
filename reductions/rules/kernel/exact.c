#include "exact.h"

static inline int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t most(int64_t a, int64_t b) { return a > b ? a : b; }

static int by_positives(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    if (a->positives != b->positives) return a->positives > b->positives ? -1 : 1;
    if (a->negatives != b->negatives) return a->negatives < b->negatives ? -1 : 1;
    return a->term < b->term ? -1 : 1;
}

static bool reserve(Node *node, size_t count) {
    node->count = node->next = 0;
    if (count <= node->room) return true;
    free(node->candidates);
    node->candidates = allocate(count, sizeof(Candidate));
    node->room = node->candidates ? count : 0;
    return node->candidates;
}

static void sort(Node *node, int64_t *work) {
    if (node->count) qsort(node->candidates, node->count, sizeof(Candidate), by_positives);
    *work -= 100 * (int64_t)node->count;
}

static bool open_root(Exact *search, int64_t *work) {
    const Terms *list = &search->list;
    Node *root = search->nodes;
    if (!reserve(root, list->count)) return false;
    root->missed = list->terms[0].positives;
    for (size_t index = 0; index < list->count; index++) {
        const Term *term = list->terms + index;
        if (term->positives && term->negatives < search->target)
            root->candidates[root->count++] = (Candidate){term->positives, term->negatives, index};
    }
    sort(root, work);
    search->unweeded = root->count;
    /* With two terms, weeding takes about as long as the search that it would shorten. */
    search->weeded = search->terms > 2 ? 0 : root->count;
    root->count = search->weeded;
    return true;
}

/* Whether `a` accepts every positive that `b` does, and no negative that `b` does not. */
static inline bool dominates(const Terms *list, const Word *a, const Word *b) {
    size_t word = 0;
    while (word < list->positive_words && !(b[word] & ~a[word])) word++;
    if (word < list->positive_words) return false;
    while (word < list->words && !(a[word] & ~b[word])) word++;
    return word == list->words;
}

static bool weed(Exact *search, int64_t *work) {
    const Terms *list = &search->list;
    Node *root = search->nodes;
    for (; search->weeded < search->unweeded && *work > 0; search->weeded++) {
        const Candidate new = root->candidates[search->weeded], *old = root->candidates;
        const Candidate *end = old + root->count;
        const Word *cover = cover_of(list, new.term);
        while (old < end && (old->negatives > new.negatives ||
                             !dominates(list, cover_of(list, old->term), cover)))
            old++;
        *work -= 3 * (old - root->candidates) + 5;
        if (old == end) root->candidates[root->count++] = new;
    }
    return search->weeded == search->unweeded;
}

/* Record the terms on the path down to `depth`, and perhaps one more. */
static void record(Exact *search, int depth, const Candidate *last, int64_t cost) {
    search->target = cost;
    search->best_terms = 0;
    for (const Node *node = search->nodes; node <= search->nodes + depth; node++)
        search->best[search->best_terms++] = node->candidates[node->next - 1].term;
    if (last) search->best[search->best_terms++] = last->term;
}

/* Give the child the candidates that could still be in a better rule, with room for `left` more
 * terms. If that is one, they are tried at once instead. */
COUNTING static void fill_child(Exact *search, const Node *node, Node *child, int left,
                                int64_t *work) {
    const Terms *list = &search->list;
    const size_t words = list->words, split = list->positive_words;
    const Candidate *taken = node->candidates + node->next - 1, *other = taken + 1;
    const Candidate *end = node->candidates + node->count;
    const int64_t rest = other == end ? 0 : least(child->missed, other->positives * (left - 1));
    int64_t spent = 0;
    for (; other < end; other++) {
        /* How much the remaining terms must save, and more than that. */
        const int64_t needed = child->missed + child->accepted - search->target;
        const int64_t reach = least(child->missed, other->positives + rest);
        if (reach <= needed) break;
        const int64_t surely = most(0, other->negatives - taken->negatives);
        if (reach - surely <= needed) continue;
        const Word *cover = cover_of(list, other->term);
        const int64_t positives = weigh_but(list, cover, child->covered, 0, split);
        spent += (int64_t)split + 5;
        const int64_t saving = least(child->missed, positives + rest);
        if (!positives || saving - surely <= needed) continue;
        const int64_t negatives = weigh_but(list, cover, child->covered, split, words);
        spent += (int64_t)(words - split) + 5;
        if (saving - negatives <= needed) continue;
        if (left > 1) child->candidates[child->count++] = (Candidate){positives, negatives, other->term};
        else record(search, search->depth, other, child->missed + child->accepted - positives + negatives);
    }
    *work -= spent + 2 * (other - taken);
}

/* Take the next candidate of the deepest node. Returns false if memory runs out. */
static bool branch(Exact *search, int64_t *work) {
    const Terms *list = &search->list;
    Node *node = search->nodes + search->depth, *child = node + 1;
    const int left = search->terms - search->depth;
    const int64_t needed = node->missed + node->accepted - search->target;
    int64_t reach = 0;
    for (size_t index = node->next; index < node->count && index < node->next + left; index++)
        reach = least(node->missed, reach + node->candidates[index].positives);
    *work -= 10;
    if (node->next == node->count || reach <= needed) return search->depth--, true;
    const Candidate *taken = node->candidates + node->next++;
    if (reach - taken->negatives <= needed) return true;
    child->missed = node->missed - taken->positives;
    child->accepted = node->accepted + taken->negatives;
    if (child->missed + child->accepted < search->target)
        record(search, search->depth, NULL, child->missed + child->accepted);
    if (left == 1) return true;
    if (!reserve(child, left > 2 ? node->count - node->next : 0)) return false;
    const Word *cover = cover_of(list, taken->term);
    for (size_t word = 0; word < list->words; word++)
        child->covered[word] = node->covered[word] | cover[word];
    *work -= (int64_t)list->words + 10;
    fill_child(search, node, child, left - 1, work);
    sort(child, work);
    search->depth += child->count > 0;
    return true;
}

bool exact_start(Exact *search, int terms) {
    search->terms = terms;
    search->target = INT64_MAX;
    search->nodes = allocate((size_t)terms + 1, sizeof(Node));
    search->best = allocate(terms, sizeof *search->best);
    if (!search->nodes || !search->best) return false;
    for (int depth = 0; depth <= terms; depth++)
        if (!(search->nodes[depth].covered = allocate(search->list.words, sizeof(Word))))
            return false;
    return true;
}

Progress exact_advance(Exact *search, int64_t target, int64_t work) {
    search->target = least(search->target, target);
    search->best_terms = -1;
    if (search->list.terms[0].positives < search->target)
        search->target = search->list.terms[0].positives, search->best_terms = 0;
    if (search->phase == LISTING) {
        const Progress listed = terms_extend(&search->list, search->target, &work);
        if (listed != FINISHED) return listed;
        if (!open_root(search, &work)) return TOO_MANY;
        search->phase = WEEDING;
    }
    if (search->phase == WEEDING && !weed(search, &work)) return RUNNING;
    search->phase = BRANCHING;
    while (search->depth >= 0 && work > 0)
        if (!branch(search, &work)) return TOO_MANY;
    return search->depth < 0 ? FINISHED : RUNNING;
}

void exact_free(Exact *search) {
    for (int depth = 0; search->nodes && depth <= search->terms; depth++) {
        free(search->nodes[depth].candidates);
        free(search->nodes[depth].covered);
    }
    free(search->nodes);
    free(search->best);
    terms_free(&search->list);
}
