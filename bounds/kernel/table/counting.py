"""Lemmas on binomials, factorials and products. `CITED` are those that a verdict names."""

_ENTROPY = "(n/k)^k*(n/(n - k))^(n - k)"
_STIRLING = "sqrt(2*pi*n)*(n/e)^n"
_ONES, _TAIL = "sum(binomial(n, k), k, i, j)", "sum(binomial(n, k)*x^k*y^(n - k), k, i, j)"
_LOW = "x >= 0, y >= 0, j*(x + y) <= n*x, n*(x + y) > 0, n >= 0"

LEMMAS = {
    "a power's last factor": "n >= 1 |- a^n = a*a^(n - 1)",
    "a product telescopes": "m <= n + 1, g(m) != 0, "
    "(for all k with m <= k <= n: f(k)*g(k) = g(k + 1)) |- prod(f(k), k, m, n) = g(n + 1)/g(m)",
    "a factorial's last factor": "n >= 1 |- factorial(n) = n*factorial(n - 1)",
    "two factorials": "0 <= m <= n "
    "|- factorial(m)*(m + 1)^(n - m) <= factorial(n) <= factorial(m)*n^(n - m)",
    "a binomial out of range": "n >= 0, k < 0 |- binomial(n, k) = 0",
    "a binomial of none": "n >= 0, k = 0 |- binomial(n, k) = 1",
    "a binomial is symmetric": "n >= 0 |- binomial(n, k) = binomial(n, n - k)",
    "one fewer is chosen": "n >= 0, k >= 1 |- binomial(n, k) = (n - k + 1)/k*binomial(n, k - 1)",
    "one more is chosen": "n >= 0 |- binomial(n, k) = (k + 1)/(n + 1)*binomial(n + 1, k + 1)",
    "one more is left": "n >= 0 |- binomial(n, k) = (n + 1 - k)/(n + 1)*binomial(n + 1, k)",
    "a binomial by factorials": "0 <= k <= n "
    "|- binomial(n, k) = factorial(n)/(factorial(k)*factorial(n - k))",
}

BOUNDS = (
    "n >= 0 |- binomial(n, k) <= 2^n",
    "n >= 0, k >= 0 |- binomial(n, k) <= n^k",
    "n >= 0, k >= 1 |- binomial(n, k) <= (e*n/k)^k",
    "n >= 0, k >= 0 |- binomial(n, k) <= n^k/2^(k - 1)",
    "n >= 1 |- binomial(n, k) <= 2^n/sqrt(pi*n/2)",
    f"1 <= k < n |- binomial(n, k) <= {_ENTROPY}",
    "n >= 0, k >= 0 |- binomial(n, k) <= n^k/factorial(k)",
    "n >= 0 |- binomial(n, k) >= 0",
    "0 <= k <= n |- binomial(n, k) >= 1",
    "1 <= k < n |- binomial(n, k) >= n",
    "1 <= k <= n |- binomial(n, k) >= (n/k)^k",
    "k >= 1, n = 2*k |- binomial(n, k) >= 2^n/sqrt(2*n)",
    f"1 <= k < n |- binomial(n, k) >= {_ENTROPY}/(n + 1)",
    "n >= 0 |- factorial(n) <= n^n",
    "n >= 1 |- factorial(n) <= e*sqrt(n)*(n/e)^n",
    f"n >= 1 |- factorial(n) <= {_STIRLING}*exp(1/(12*n))",
    "n >= 0 |- factorial(n) >= 2^(n - 1)",
    "n >= 1 |- factorial(n) >= e*(n/e)^n",
    f"n >= 1 |- factorial(n) >= {_STIRLING}*exp(1/(12*n + 1))",
)

TAILS = {
    "Sauer's bound (e*n/d)^d on a sum of binomials": f"1 <= j <= n |- {_ONES} <= (e*n/j)^j",
    "the bound (n + 1)^d on a sum of binomials": f"n >= 0, j >= 0 |- {_ONES} <= (n + 1)^j",
    "the bound n^d + 1 on a sum of binomials": f"n >= 0, j >= 0 |- {_ONES} <= n^j + 1",
    "Hoeffding's bound on a binomial tail": f"{_LOW} "
    f"|- {_TAIL} <= (x + y)^n*exp(-2*n*(x/(x + y) - j/n)^2)",
    "Chernoff's bound on a binomial tail": f"{_LOW}, 0 < j < n "
    f"|- {_TAIL} <= (x*n/j)^j*(y*n/(n - j))^(n - j)",
}

CITED = {
    "the binomial theorem": "n >= 0, j >= 0 "
    "|- sum(binomial(k, j)*binomial(n, k)*x^k*y^(n - k), k, 0, n) "
    "= binomial(n, j)*x^j*(x + y)^(n - j)",
    **{text.partition("|- ")[2]: text for text in BOUNDS},
    **TAILS,
}
