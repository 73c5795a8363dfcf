"""Steps in the theories: true ones are certified, and near misses are not proved."""

import time

import pytest

from bounds.kernel.certificate import replay, store
from bounds.kernel.statement import Claim
from bounds.language.derivation import Assume, Show
from bounds.language.plain import read_derivation
from bounds.prover.attempts import Effort
from bounds.prover.general import Fact, prove_step

LETTERS = """
real c, t, r, eta, B
int n, m
sequence a, b, w
function f, g
vector x, y, z
vector sequence v
matrix A, C
random X, Y
random event F, G
random function S
"""
EACH = "for all int i:"
CONVEX = "for all vector p: for all vector q: f(q) >= f(p) + inner(grad(f)(p), q - p)"

# The hypotheses, a claim that follows, and a small edit of it that does not.
STEPS = {
    "a definition in a sum": (
        f"({EACH} b[i] = 2*a[i])", "sum(b[i], i, 1, n) = 2*sum(a[i], i, 1, n)", ("= 2", "= 3")),
    "equal arguments": ("c = t + 1", "f(c - 1) = f(t)", ("f(t)", "f(c)")),
    "a supremum scales in a mean": (
        "c > 0", "E(sup(c*X*g(u), u, 0, 1)) = c*E(sup(X*g(u), u, 0, 1))", ("= c*E", "= E")),
    "a moment at a multiple": (
        "(for all u: E(exp(X*u)) <= exp(u^2))", "E(exp(c*X*t)) <= exp(c^2*t^2)", ("c^2", "c")),
    "equal integrands": (
        "c = 2", "integral(c*f(u), u, 0, 1) = integral(f(u) + f(u), u, 0, 1)", ("f(u) + ", "")),
    "a power in a hypothesis": (
        "a[0] > 0\nassume 1 - 2^(-t) != 0",
        "a[0]*(1 - 2^(-t))/(1 - 2^(-t)) = a[0]", ("= a[0]", "= 1")),
    "an inverse": (
        "det(A) != 0", "A^(-1)*(A*C + A) = C + A^(-1)*A", ("A*C", "C*A")),
    "a symmetric matrix": (
        "transpose(A) = A", "transpose(x)*A*y = transpose(y)*A*x", ("(y)*A", "(y)*C")),
    "a trace": ("", "trace(2*A + C) = 2*trace(A) + trace(C)", ("2*A + C", "2*A*C")),
    "a trace is cyclic": ("", "trace(A*C*C*A) = trace(C*A*A*C)", ("C*A*A*C", "C*A*C*A")),
    "a determinant": (
        "det(A) != 0, c > 0, height(A) = n", "det((c*A)^(-1)) = 1/(c^n*det(A))", ("c^n", "c")),
    "norms in a dimension": (
        "height(x) = n", "norm(x, 1) <= n*norm(x, oo)", ("n*norm", "sqrt(n)*norm")),
    "an equation between vectors": (
        "c > 0, c*z = x - y", "norm(x - y, 2)^2 = c^2*norm(z, 2)^2", ("c^2", "c")),
    "an infimum of what is defined": (
        "0 <= t <= 1, (for all u: f(u) = g(u) + u^2)", "inf(f(u), u, 0, 1) <= f(t)",
        ("inf", "sup")),
    "a sum in a hypothesis and in the claim": (
        "n >= 1, c != 0, n/c = sum((a[i] - t)^2, i, 1, n)/c^2",
        "c = sum((a[i] - t)^2, i, 1, n)/n", ("- t", "+ t")),
    "like products": (
        "n >= 1, c > 0", "prod(exp(a[i])/sqrt(c^2), i, 1, n) = prod(1/c*exp(a[i]), i, 1, n)",
        ("1/c", "c")),
    "an integral of a bounded function": (
        "integrable(f(u), u, 0, 2), (for all u: f(u) <= B)", "integral(f(u), u, 0, 2) <= 2*B",
        ("2*B", "B")),
    "series combine": (
        "summable(a[i], i, 1, oo), summable(b[i], i, 1, oo), summable(a[i] - c*b[i], i, 1, oo)",
        "sum(a[i] - c*b[i], i, 1, oo) = sum(a[i], i, 1, oo) - c*sum(b[i], i, 1, oo)",
        (") - c", ") + c")),
    "cases": ("f(c) > 1 or g(c) > 1, f(c) >= 0, g(c) >= 0", "f(c) + g(c) > 1", ("+", "*")),
    "linearity": (
        "n >= 0", "sum(c*a[i] + t, i, 1, n) = c*sum(a[j], j, 1, n) + n*t", ("n*t", "t")),
    "telescoping": ("n >= 1", "sum(a[i] - a[i + 1], i, 1, n) = a[1] - a[n + 1]", ("n + 1]", "n]")),
    "a shift": ("", "sum(a[i + 1], i, 0, n - 1) = sum(a[i], i, 1, n)", ("i, 1", "i, 0")),
    "a reversal": ("", "sum(a[n - i], i, 0, n) = sum(a[i], i, 0, n)", ("[n - i]", "[n + i]")),
    "a split": (
        "1 <= m <= n", "sum(a[i], i, 1, n) = sum(a[i], i, 1, m) + sum(a[i], i, m + 1, n)",
        ("m + 1", "m")),
    "a longer sum": (
        f"1 <= m <= n, ({EACH} a[i] >= 0)", "sum(a[i], i, m, n) <= sum(a[i], i, 1, n)",
        ("<=", "<")),
    "one term": (f"1 <= m <= n, ({EACH} a[i] >= 0)", "a[m] <= sum(a[i], i, 1, n)", ("[m]", "[0]")),
    "a swap": (
        "", "sum(sum(a[i]*f(i, j), j, 1, m), i, 1, n) = sum(sum(a[i]*f(i, j), i, 1, n), j, 1, m)",
        ("a[i]*f(i, j), i", "a[j]*f(i, j), i")),
    "termwise": (
        f"n >= 1, ({EACH} 0 <= a[i]), ({EACH} a[i] <= B)", "sum(a[i]^2, i, 1, n) <= n*B^2",
        ("n*B^2", "B^2")),
    "a hypothesis on part of the range": (
        "n >= 2, (for all int i with 1 <= i < n: a[i] <= 1)", "sum(a[i], i, 1, n - 1) <= n - 1",
        ("n - 1) <= n - 1", "n) <= n")),
    "adding up": (
        f"n >= 1, ({EACH} b[i] <= a[i] - a[i + 1]), ({EACH} a[i] >= 0)",
        "sum(b[i], i, 1, n) <= a[1]", ("a[1]", "a[2]")),
    "unrolling": (
        f"n >= 0, 0 < r < 1, ({EACH} a[i + 1] <= r*a[i])", "a[n] <= r^n*a[0]",
        ("r^n", "r^(n + 1)")),
    "unrolling to a sum": (
        f"n >= 0, ({EACH} a[i + 1] <= a[i] + b[i])", "a[n] <= a[0] + sum(b[i], i, 0, n - 1)",
        ("0, n - 1", "1, n")),
    "a momentum": (
        f"n >= 0, r > 0, a[0] = 0, ({EACH} a[i + 1] = r*a[i] + b[i + 1])",
        "a[n] = sum(r^(n - i)*b[i], i, 1, n)", ("n - i", "i")),
    "absolute values": ("", "abs(sum(a[i], i, 1, n)) <= sum(abs(a[i]), i, 1, n)", ("<=", ">=")),
    "Cauchy-Schwarz for sums": (
        "", "sum(a[i]*b[i], i, 1, n)^2 <= sum(a[i]^2, i, 1, n)*sum(b[i]^2, i, 1, n)",
        ("b[i]^2", "b[i]")),
    "a sum of roots": (
        f"n >= 1, ({EACH} a[i] >= 0)", "sum(sqrt(a[i]), i, 1, n) <= sqrt(n*sum(a[i], i, 1, n))",
        ("n*sum", "sum")),
    "Jensen for ln": (
        f"n >= 1, ({EACH} a[i] > 0), ({EACH} w[i] > 0), sum(w[i], i, 1, n) = 1",
        "sum(w[i]*ln(a[i]), i, 1, n) <= ln(sum(w[i]*a[i], i, 1, n))", ("<=", ">=")),
    "Jensen for a convex function": (
        f"n >= 1, ({CONVEX})", "f(sum(v[i], i, 1, n)/n) <= sum(f(v[i]), i, 1, n)/n", ("<=", ">=")),
    "a maximum": (
        "n >= 1", "sum(a[i], i, 1, n) <= n*maximum(a[i], i, 1, n)", ("maximum", "minimum")),
    "maxima add": (
        "n >= 1",
        "maximum(a[i] + b[i], i, 1, n) <= maximum(a[i], i, 1, n) + maximum(b[i], i, 1, n)",
        ("<=", ">=")),
    "a supremum": (
        "(for all real s: f(s) <= g(s))", "sup(f(s), s, 0, 1) <= sup(g(s), s, 0, 2)",
        ("0, 2", "1, 2")),
    "minima in a sum": (
        "m >= 1",
        "sum(minimum(f(i, j), j, 1, m), i, 1, n) <= minimum(sum(f(i, j), i, 1, n), j, 1, m)",
        ("<=", ">=")),
    "the logarithm of a product": (
        f"({EACH} a[i] > 0)", "ln(prod(a[i]^2, i, 1, n)) = 2*sum(ln(a[i]), i, 1, n)",
        ("= 2*", "= ")),
    "a product of factors below 1": (
        f"({EACH} 0 <= a[i]), ({EACH} a[i] <= 1)",
        "prod(1 - a[i], i, 1, n) <= exp(-sum(a[i], i, 1, n))", ("exp(-", "exp(-2*")),
    "vectors add": ("z = x - y", "2*z + y = 2*x - y", ("x - y", "x + y")),
    "matrices distribute": ("", "(A + C)*(A - C) = A*A - A*C + C*A - C*C", ("C*A", "A*C")),
    "a transpose": ("", "transpose(A*x)*y = transpose(x)*transpose(A)*y", ("transpose(A)", "A")),
    "a square": (
        "", "norm(x - y, 2)^2 = norm(x, 2)^2 - 2*inner(y, x) + norm(y, 2)^2",
        ("x - y, 2", "x - y")),
    "Young": (
        "c > 0", "2*inner(x, y) <= c*norm(x, 2)^2 + norm(y, 2)^2/c", ("2*inner", "3*inner")),
    "three squares": (
        "", "norm(x + y + z, 2)^2 <= 3*(norm(x, 2)^2 + norm(y, 2)^2 + norm(z, 2)^2)", ("3*", "2*")),
    "a triangle": ("", "norm(x - z) <= norm(x - y) + norm(z - y)", ("z - y", "z + y")),
    "the reverse triangle": ("", "abs(norm(x) - norm(y)) <= norm(x - y)", ("<=", "<")),
    "the norm of a sum": (
        f"n >= 1, ({EACH} norm(v[i]) <= B)", "norm(sum(v[i], i, 1, n)/n) <= B", ("/n", "")),
    "scaling": ("0 <= t <= 1", "norm(t*x + (1 - t)*y - y) = t*norm(x - y)", ("= t*", "= t^2*")),
    "Hoelder": ("", "inner(x, y - z) <= norm(x, 1)*norm(y - z, oo)", ("x, 1", "x, 2")),
    "norms in order": ("", "norm(x, 2) <= norm(x, 1)", ("x, 1", "x, oo")),
    "a step of descent": (
        f"({EACH} v[i + 1] = v[i] - eta*z)",
        "norm(v[n + 1] - x, 2)^2 = norm(v[n] - x, 2)^2 - 2*eta*inner(z, v[n] - x)"
        " + eta^2*norm(z, 2)^2",
        ("- 2*eta", "+ 2*eta")),
    "monotone gradients": (
        f"({CONVEX})", "inner(grad(f)(x) - grad(f)(y), x - y) >= 0", ("x - y)", "y - x)")),
    "nested corners": (
        "", "abs(max(f(c), f(t)) - max(g(c), g(t))) <= max(abs(f(c) - g(c)), abs(f(t) - g(t)))",
        ("max(abs", "min(abs")),
    "like powers": ("0 <= f(c) <= g(c), t > 0", "f(c)^t <= g(c)^t", ("c)^t", "c)^r")),
    "a series": (
        f"({EACH} 0 <= a[i]), ({EACH} a[i] <= 1)", "sum(a[i]/2^i, i, 1, oo) <= 1",
        ("i, 1", "i, 0")),
    "all but the last term": (
        "n >= 1, (for all int i with i < n: a[i] = b[i])",
        "sum(a[i], i, 1, n) - sum(b[i], i, 1, n) = a[n] - b[n]", ("b[n]", "b[1]")),
    "a product that was multiplied out": (
        "norm(z, 2) <= 1, norm(x - y, 2) <= B", "inner(z, x) - inner(z, y) <= B", ("- in", "+ in")),
    "a shifted variance": ("", "E((X - c)^2) = Var(X) + (E(X) - c)^2", ("+", "-")),
    "a sure bound": ("surely(0 <= X <= 1)", "E(X^2) <= E(X)", ("E(X)", "E(X)^2")),
    "Bonferroni": ("", "Pr(F and G) >= Pr(F) + Pr(G) - 1", ("- 1", "- 1/2")),
    "independent terms": ("independent(X, Y)", "Var(X + Y) = Var(X) + Var(Y)", ("+ Var", "- Var")),
    "conditioning": ("", "Pr(F | G)*Pr(G) = Pr(F and G)", ("*Pr(G)", "*Pr(F)")),
    "mixed moments": ("", "E(X*Y)^2 <= E(X^2)*E(Y^2)", ("E(Y^2)", "E(Y)^2")),
    "Chernoff's method": ("t > 0", "Pr(X >= c) <= exp(-t*c)*E(exp(t*X))", (">=", "<=")),
    "a walk": (
        f"n >= 1, independent(family(S(i), i, 1, n)), ({EACH} surely(S(i) in set(-1, 0, 1))), "
        f"({EACH} Pr(S(i) = 1) <= 1/16), ({EACH} Pr(S(i) = -1) >= 1/4)",
        "Pr(sum(S(i), i, 1, n) >= 0) <= (15/16)^n", ("15/16", "1/2")),
}  # fmt: skip


def proof_of(hypotheses, claim, seconds):
    lines = f"{LETTERS}assume {hypotheses}" if hypotheses else LETTERS
    *assumed, step = read_derivation(f"{lines}\nshow {claim}").entries
    assert isinstance(step, Show)
    facts = [Fact(f) for line in assumed if isinstance(line, Assume) for f in line.statement]
    effort = Effort(time.monotonic() + seconds)
    found = prove_step(facts, [Claim((), step.claim)], effort, presupposes=False)
    assert not effort.faults
    return found


@pytest.mark.parametrize("name", STEPS)
def test_a_true_step_is_certified(name):
    hypotheses, claim, _ = STEPS[name]
    found = proof_of(hypotheses, claim, 60)
    assert found is not None
    assert replay(store(found.proof)).facts == found.proof.facts


@pytest.mark.slow
@pytest.mark.parametrize("name", STEPS)
def test_a_near_miss_is_not_proved(name):
    hypotheses, claim, (old, new) = STEPS[name]
    assert old in claim
    assert proof_of(hypotheses, new.join(claim.rsplit(old, 1)), 4) is None
