/* The body of a Path. counting.c includes this once for each instruction set, with:
   NAMED(x)  the name of x on this path      TARGET   the attribute that enables the instructions
   VECTOR    a word, or a vector of words    ONES(v)  the set bits of each lane
   SUM(v)    the total of the lanes          EXTRACT(bits, mask) the selected bits, packed low */

#define LANES (sizeof(VECTOR) / sizeof(Word))
#define AT(pointer) (*(const VECTOR *)(pointer))

TARGET static void NAMED(tally)(const Side *side, const Word *live, const int *columns, int count,
                                Weight *out) {
    const size_t words = side->words;
    const Word *cells = side->cells, *weights = side->weights;
    for (int i = 0; i < count; i++) {
        const Word *column = cells + (size_t)columns[i] * words;
        VECTOR total = {0};
        if (weights)
            for (size_t w = 0; w < words; w += LANES)
                total += ONES(AT(live + w) & AT(column + w)) * AT(weights + w);
        else
            for (size_t w = 0; w < words; w += LANES) total += ONES(AT(live + w) & AT(column + w));
        out[i] = (Weight)SUM(total);
    }
}

TARGET static Weight NAMED(strip)(const Side *side, const Word *live, const int *columns,
                                  int count, Word *out) {
    const size_t words = side->words;
    const Word *cells = side->cells, *weights = side->weights;
    for (;;) {
        /* Long columns are read a few at a time, which the prefetcher can follow. */
        const int batch = words > 256 ? MIN(count, 8) : count;
        VECTOR total = {0};
        for (size_t w = 0; w < words; w += LANES) {
            VECTOR left = AT(live + w);
            for (int i = 0; i < batch; i++) left &= ~AT(cells + (size_t)columns[i] * words + w);
            *(VECTOR *)(out + w) = left;
            VECTOR counts = ONES(left);
            if (weights) counts *= AT(weights + w);
            total += counts;
        }
        if (batch == count) return (Weight)SUM(total);
        live = out;
        columns += batch;
        count -= batch;
    }
}

TARGET static void NAMED(gather)(const Word *bits, const Word *mask, size_t words, Word *out) {
    Word pending = 0;
    int filled = 0;
    for (size_t w = 0; w < words; w++) {
        const Word taken = EXTRACT(bits[w], mask[w]);
        const int before = filled;
        pending |= taken << before;
        filled += count_bits(mask[w]);
        if (filled >= 64) {
            *out++ = pending;
            filled -= 64;
            pending = taken >> 1 >> (63 - before);
        }
    }
    if (filled) *out = pending;
}

#undef LANES
#undef AT
#undef NAMED
#undef TARGET
#undef VECTOR
#undef ONES
#undef SUM
#undef EXTRACT
