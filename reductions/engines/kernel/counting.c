/* One Path for each instruction set. The choice is made at run time, so one build runs anywhere. */
#include "counting.h"

static inline Word extract_bits(Word bits, Word mask) {
    Word packed = 0;
    for (int place = 0; mask; mask &= mask - 1, place++)
        packed |= (Word)((bits & mask & (0 - mask)) != 0) << place;
    return packed;
}

#define NAMED(name) name##_portable
#define TARGET
#define VECTOR Word
#define ONES(word) ((Word)count_bits(word))
#define SUM(word) (word)
#define EXTRACT extract_bits
#include "counting_loops.h"
static const Path portable = {"portable",     1, &portable, tally_portable, strip_portable,
                              gather_portable};

#if defined(__x86_64__) && !defined(_WIN32) && (__GNUC__ >= 8 || __clang_major__ >= 8)
#include <immintrin.h>

typedef Word Four __attribute__((vector_size(32), aligned(8), may_alias));
typedef Word Eight __attribute__((vector_size(64), aligned(8), may_alias));

#define NAMED(name) name##_popcnt
#define TARGET __attribute__((target("popcnt")))
#define VECTOR Word
#define ONES(word) ((Word)__builtin_popcountll(word))
#define SUM(word) (word)
#define EXTRACT extract_bits
#include "counting_loops.h"
static const Path popcnt = {"popcnt", 1, &popcnt, tally_popcnt, strip_popcnt, gather_popcnt};

/* AVX2 has no popcount, so each half byte is looked up in a table. */
__attribute__((target("avx2"))) static inline Four count_four(Four bits) {
    const __m256i table = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const Word low = 0x0f0f0f0f0f0f0f0fu;
    const __m256i bytes = _mm256_add_epi8(_mm256_shuffle_epi8(table, (__m256i)(bits & low)),
                                          _mm256_shuffle_epi8(table, (__m256i)(bits >> 4 & low)));
    return (Four)_mm256_sad_epu8(bytes, _mm256_setzero_si256());
}

#define NAMED(name) name##_avx2
#define TARGET __attribute__((target("popcnt,bmi2,avx2")))
#define VECTOR Four
#define ONES count_four
#define SUM(lanes) (lanes[0] + lanes[1] + lanes[2] + lanes[3])
#define EXTRACT _pext_u64
#include "counting_loops.h"
static const Path avx2 = {"avx2", 4, &popcnt, tally_avx2, strip_avx2, gather_avx2};

#define NAMED(name) name##_avx512
#define TARGET __attribute__((target("popcnt,bmi2,avx512f,avx512dq,avx512vpopcntdq")))
#define VECTOR Eight
#define ONES(lanes) ((Eight)_mm512_popcnt_epi64((__m512i)(lanes)))
#define SUM(lanes) _mm512_reduce_add_epi64((__m512i)(lanes))
#define EXTRACT _pext_u64
#include "counting_loops.h"
static const Path avx512 = {"avx512", 8, &popcnt, tally_avx512, strip_avx512, gather_avx512};

const Path *available_path(int index) {
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    const bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512vpopcntdq");
    if (has_avx512 && index-- == 0) return &avx512;
    if (has_avx2 && index-- == 0) return &avx2;
    if (__builtin_cpu_supports("popcnt") && index-- == 0) return &popcnt;
    return index == 0 ? &portable : NULL;
}

#else

const Path *available_path(int index) { return index == 0 ? &portable : NULL; }

#endif
