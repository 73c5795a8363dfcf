"""Lemmas on real numbers and integers."""

_MIRRORED = {"<": ">", "<=": ">=", "=": "=", "!=": "!=", ">=": "<=", ">": "<"}

_FOR_EACH_COMPARISON = {
    "exp keeps {op}": "a {op} b |- exp(a) {op} exp(b)",
    "exp reflects {op}": "exp(a) {op} exp(b) |- a {op} b",
    "a power keeps {op}": "a >= 0, b >= 0, p > 0, a {op} b |- a^p {op} b^p",
    "a power reflects {op}": "a >= 0, b >= 0, p > 0, a^p {op} b^p |- a {op} b",
    "a negative power turns {op}": "a > 0, b > 0, p < 0, a {op} b |- a^p {mirrored} b^p",
}

# Lower bounds on ln(a) are the upper ones at 1/a.
ESTIMATES = (
    "a > 0 |- ln(a) <= a - 1",
    "a > 0 |- ln(a) <= a/e",
    "a > 0 |- ln(a) <= (a - 1)*(a + 5)/(4*a + 2)",
    "a > 0, a <= 1 |- ln(a) <= 2*(a - 1)/(a + 1)",
    "a > 0 |- ln(a) <= 2*sqrt(a) - 2",
    "a >= 1 |- ln(a) <= (a - 1)/sqrt(a)",
    "a > 0 |- ln(a) <= 2*sqrt(a)/e",
    "a > 0, a <= 1 |- ln(a) <= 3*(a^2 - 1)/(a^2 + 4*a + 1)",
    "|- exp(a) >= 1 + a",
    "|- exp(a) >= e*a",
    "a >= 0 |- exp(a) >= 1 + a + a^2/2",
    "|- exp(a) >= 1 + a + a^2/2 + a^3/6",
    "a <= 0 |- exp(a) >= (2 + a)/(2 - a)",
    "a < 1 |- exp(a) <= 1/(1 - a)",
    "a <= 0 |- exp(a) <= 1 + a + a^2/2",
    "a < 0 |- exp(a) <= -1/(e*a)",
    "a <= 0 |- exp(a) <= 1/(1 - a + a^2/2)",
    "a <= 1 |- exp(a) <= 1 + a + (e - 2)*a^2",
    "0 <= a < 2 |- exp(a) <= (2 + a)/(2 - a)",
    "0 <= a < 3 |- exp(a) <= 1 + a + a^2/(2 - 2*a/3)",
)

LEMMAS = {
    **{
        name.format(op=op): text.format(op=op, mirrored=mirrored)
        for name, text in _FOR_EACH_COMPARISON.items()
        for op, mirrored in _MIRRORED.items()
    },
    **{text.partition("|- ")[2]: text for text in ESTIMATES},
    "exp is above its tangents": "|- exp(a) - exp(b) >= exp(b)*(a - b)",
    "exp is strictly above its tangents": "exp(a) != exp(b) |- exp(a) - exp(b) > exp(b)*(a - b)",
    "exp - 1 keeps signs": "a*b <= 0 |- a*(exp(b) - 1) <= 0",
    "ln undoes exp": "exp(b) = a |- ln(a) = b",
    "a power of a positive number": "a > 0 |- a^b = exp(b*ln(a))",
    "a power of zero": "a = 0, b > 0 |- a^b = 0",
    "a power of a negative number": "a < 0 |- a^b = (-1)^b*exp(b*ln(-a))",
    "signs repeat": "|- (-1)^(2*n + b) = (-1)^b",
    "a sign's square": "|- ((-1)^n)^2 = 1",
    "a whole power": "k >= 0 |- floor(n^k) = n^k",
    "integers are apart": "n > m |- n >= m + 1",
    "below a whole power": "n >= 1, m >= 1, ln(n) < k*ln(m) |- ln(n + 1) <= k*ln(m)",
    "above a whole power": "n >= 1, m >= 1, k >= 0, ln(n) > k*ln(m) |- ln(n - 1) >= k*ln(m)",
    "floor": "|- floor(a) <= a < floor(a) + 1",
    "ceil": "|- ceil(a) - 1 < a <= ceil(a)",
    "a floor shifts": "|- floor(a + n) = floor(a) + n",
    "a ceil shifts": "|- ceil(a + n) = ceil(a) + n",
    "min": "|- min(a, b) <= a, min(a, b) <= b",
    "max": "|- max(a, b) >= a, max(a, b) >= b",
    "abs": "|- abs(a) >= a, abs(a) >= -a",
    "the size of a product": "|- abs(a*b) = abs(a)*abs(b)",
    "the size of a quotient": "b != 0 |- abs(a/b) = abs(a)/abs(b)",
    "min commutes": "|- min(a, b) = min(b, a)",
    "max commutes": "|- max(a, b) = max(b, a)",
    "max of opposites": "a + b = 0 |- max(a, b) = abs(a)",
    "min takes the first": "a <= b |- min(a, b) = a",
    "min takes the second": "a >= b |- min(a, b) = b",
    "max takes the first": "a >= b |- max(a, b) = a",
    "max takes the second": "a <= b |- max(a, b) = b",
    "abs takes the first": "a >= 0 |- abs(a) = a",
    "abs takes the second": "a <= 0 |- abs(a) = -a",
}
