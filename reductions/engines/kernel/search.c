/* The bitset search's walk: a stack of nodes, compaction of long-lived ones, and splitting. */
#include "search.h"

/* Copying a column costs about as much as reading it this many times. */
#define COPY_COST 12

static const Methods methods;

static void free_node(Node *node) {
    table_free(node->own_table);
    words_free(node->live[POSITIVE]);
    words_free(node->live[NEGATIVE]);
    free(node->columns);
    free(node->prices);
    free(node->bounds);
}

static void release(Searcher *searcher) {
    Search *search = (Search *)searcher;
    for (Node *node = search->nodes; node && node->table; node++) free_node(node);
    free_node(&search->trials.node);
    free(search->trials.kept);
    words_free(search->scratch[POSITIVE]);
    words_free(search->scratch[NEGATIVE]);
    free(search->nodes);
    free(search->gains);
    free(search->sorted);
    free(search->buckets);
    free(search->rule);
    free(search->base.solution);
    free(search);
}

/* Set a node to use a table. Its arrays are allocated on the first visit. NULL without memory. */
static Node *prepare(Search *search, Node *node, const Table *table) {
    const bool fresh = !node->table;
    node->table = table;
    if (!fresh) return node;
    node->live[POSITIVE] = words_new(search->words[POSITIVE]);
    node->live[NEGATIVE] = words_new(search->words[NEGATIVE]);
    node->columns = NEW(int, search->columns);
    node->prices = NEW(Weight, search->columns);
    node->bounds = NEW(Weight, search->columns);
    const bool whole = node->live[POSITIVE] && node->live[NEGATIVE] && node->columns &&
                       node->prices && node->bounds;
    return whole ? node : NULL;
}

/* Make every row of a table live, and every column a candidate. */
static void fill_node(Search *search, Node *node, const Table *table) {
    node->table = table;
    node->count = table->columns;
    for (int i = 0; i < node->count; i++) node->columns[i] = i;
    strip(search, node, POSITIVE, table->rows[POSITIVE], NULL, 0, node->live[POSITIVE]);
    node->accepted =
        strip(search, node, NEGATIVE, table->rows[NEGATIVE], NULL, 0, node->live[NEGATIVE]);
}

/* A search whose root holds the whole table, under a rule of `rule_size` variables. */
static Search *search_from(Table *table, int rule_size) {
    Search *search = NEW(Search, 1);
    if (!search) {
        table_free(table);
        return NULL;
    }
    search->base = (Searcher){.methods = &methods, .target = NEVER};
    search->columns = table->columns;
    for (int s = 0; s < 2; s++) {
        search->words[s] = table->sides[s].words;
        search->scratch[s] = words_new(search->words[s]);
    }
    search->base.solution = NEW(int, rule_size + table->columns);
    search->rule = NEW(int, rule_size + table->columns);
    search->gains = NEW(Weight, table->columns);
    search->sorted = NEW(Candidate, table->columns);
    search->buckets = NEW(int, table->columns + 2);
    search->nodes = NEW(Node, table->columns + 2);
    search->trials.kept = NEW(int, table->columns);
    Node *root = search->nodes ? prepare(search, search->nodes, table) : NULL;
    if (!root || !search->scratch[POSITIVE] || !search->scratch[NEGATIVE] || !search->rule ||
        !search->base.solution || !search->gains || !search->sorted || !search->buckets ||
        !search->trials.kept || !prepare(search, &search->trials.node, table)) {
        table_free(table);
        release(&search->base);
        return NULL;
    }
    root->own_table = table;
    root->rule_size = rule_size;
    fill_node(search, root, table);
    search->depth = 1;
    return search;
}

Searcher *search_new(Table *table, int max_size) {
    Search *search = search_from(table, 0);
    if (!search) return NULL;
    search->capped = max_size >= 0 && max_size < table->columns;
    search->max_size = search->capped ? max_size : table->columns;
    return &search->base;
}

/* Put in `scratch` the live rows that some candidate excludes: the others' fate is settled. */
static void find_undecided_rows(Search *search, const Node *node) {
    for (int s = 0; s < 2; s++) {
        Word *rows = search->scratch[s];
        strip(search, node, s, node->live[s], node->columns, node->count, rows);
        for (size_t w = 0; w < node->table->sides[s].words; w++) rows[w] ^= node->live[s][w];
    }
}

static uint64_t copying_work(const Node *node) {
    const Side *sides = node->table->sides;
    return 500 + COPY_COST * (reading_work(&sides[POSITIVE], node->count) +
                              reading_work(&sides[NEGATIVE], node->count));
}

/* Give a node a table of just its undecided rows, if that is much smaller. This is tried once the
   subtree has taken as long as the copy would, so a wrong guess at most doubles the time. */
static bool compact_node(Search *search, Node *node) {
    find_undecided_rows(search, node);
    size_t before = 0, after = 0;
    for (int s = 0; s < 2; s++) {
        const Side *side = &node->table->sides[s];
        before += side->words;
        after += MAX(words_for(count_rows(search->scratch[s], side->words)), side->path->lanes);
    }
    node->review_at = UINT64_MAX;
    if (3 * after > 2 * before) return true;
    search->base.work += copying_work(node);
    Table *table = table_compact(node->table, search->scratch, node->columns, node->count);
    if (!table) return give_up(&search->base);
    const Weight cost = node->paid + node->accepted;
    table_free(node->own_table);
    node->own_table = table;
    fill_node(search, node, table);
    node->paid = cost - node->accepted;
    if (node == search->nodes) search->trials.kept_count = 0; /* its columns have new numbers */
    return true;
}

static bool visit_child(Search *search, const Node *node, int t) {
    Node *child = prepare(search, &search->nodes[search->depth], node->table);
    if (!child) return give_up(&search->base);
    const int *column = node->columns + t;
    strip(search, node, POSITIVE, node->live[POSITIVE], column, 1, child->live[POSITIVE]);
    child->accepted =
        strip(search, node, NEGATIVE, node->live[NEGATIVE], column, 1, child->live[NEGATIVE]);
    child->paid = node->paid + node->prices[t];
    search->rule[node->rule_size] = node->table->variables[*column];
    child->rule_size = node->rule_size + 1;
    if (expand_node(search, child, node->columns, t, node->bounds[t] - child->paid)) {
        child->review_at = search->base.work + copying_work(child);
        search->depth++;
    }
    return true;
}

static bool step(Searcher *searcher) {
    Search *search = (Search *)searcher;
    if (!search->depth) return false;
    Node *node = &search->nodes[search->depth - 1];
    if (search->trials.caution || trial_is_due(search)) {
        advance_trial(search);
        return true;
    }
    if (!search->root_expanded) {
        search->root_expanded = true;
        search->trials.kept_count = 0; /* the root's rule may now take some of its columns */
        if (!expand_node(search, node, node->columns, node->count, 0)) search->depth = 0;
        node->review_at = searcher->work + copying_work(node);
        return true;
    }
    for (; node->next < node->count && node->bounds[node->next] >= searcher->target; node->next++)
        observe(searcher, CLOSE);
    if (node->next == node->count) {
        if (node->own_table) table_free(node->own_table);
        node->own_table = NULL;
        search->depth--;
        return true;
    }
    if (searcher->work >= node->review_at && !compact_node(search, node)) return false;
    return visit_child(search, node, node->next++);
}

static Weight bound(const Searcher *searcher) {
    const Search *search = (const Search *)searcher;
    Weight least = search->root_expanded ? NEVER : 0;
    for (const Node *node = search->nodes; node < search->nodes + search->depth; node++)
        for (int t = node->next; t < node->count; t++) least = MIN(least, node->bounds[t]);
    return least;
}

/* A new search of every other child that is left at a node. */
static Searcher *share_children(Search *search, Node *node) {
    find_undecided_rows(search, node);
    Table *table = table_compact(node->table, search->scratch, node->columns, node->count);
    Search *copy = table ? search_from(table, node->rule_size) : NULL;
    if (!copy) return NULL;
    copy->base.target = search->base.target;
    copy->root_expanded = true;
    copy->trials.failures = search->trials.failures;
    copy->trials.random = search->base.work;
    copy->capped = search->capped;
    copy->max_size = search->max_size;
    memcpy(copy->rule, search->rule, (size_t)node->rule_size * sizeof(int));
    Node *root = copy->nodes;
    root->paid = node->paid + node->accepted - root->accepted;
    root->next = node->next;
    root->review_at = UINT64_MAX;
    bool give = false;
    for (int t = 0; t < node->count; t++) {
        root->prices[t] = node->prices[t];
        root->bounds[t] = NEVER;
        if (t >= node->next && node->bounds[t] < search->base.target && (give = !give)) {
            root->bounds[t] = node->bounds[t];
            node->bounds[t] = NEVER;
        }
    }
    return &copy->base;
}

/* Share the highest node that has children to spare, as its subtrees are the largest. */
static Searcher *split(Searcher *searcher) {
    Search *search = (Search *)searcher;
    for (int depth = 0; search->root_expanded && depth < search->depth; depth++) {
        Node *node = &search->nodes[depth];
        int spare = depth + 1 < search->depth ? 0 : -1;
        for (int t = node->next; t < node->count; t++) spare += node->bounds[t] < searcher->target;
        if (spare > 0) return share_children(search, node);
    }
    return NULL;
}

static const Methods methods = {step, bound, split, release};
