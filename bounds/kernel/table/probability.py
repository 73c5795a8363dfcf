"""Lemmas on probability. X, Y, Z(k), M, N and H(k) are random, and so are the events A, B, Q(k).

They are true in every finite probability space. Finitely many expectations that exist can be
matched in such a space, so what follows of those holds wherever they exist. None says "finite".
"""

from bounds.kernel.table.sequences import FILLED, FINITE

_OVER = "sum({}, k, -oo, oo, P(k))".format
_SUM, _PRODUCT = "sum({}, k, m, n)".format, "prod({}, k, m, n)".format
_EACH, _APART = "for all k with m <= k <= n", "independent(family({}, k, m, n))".format
_PAIRS = "for all i with m <= i <= n: for all j with m <= j < i"
_WEIGHTED = _SUM("h(k)*Z(k)")
# Events which say that some one, or that each one, of a family happens.
SOME = {"bigunion(Q(k), k, m, n)": "Q(k)", "exists(Q(k), k, m, n)": "Q(k)"}
EACH = {"bigintersection(Q(k), k, m, n)": "Q(k)", "forall(Q(k), k, m, n)": "Q(k)"}
for _op in ("<", "<=", ">=", ">"):
    for _kind, _toward in (("maximum", ">"), ("sup", ">"), ("minimum", "<"), ("inf", "<")):
        (SOME if _toward in _op else EACH)[f"{_kind}(Z(k), k, m, n) {_op} a"] = f"Z(k) {_op} a"

OF_ANY_AVERAGE = {
    "expectations add": "|- E(M + N) = E(M) + E(N)",
    "expectations scale": "|- E(c*M) = c*E(M)",
    "expectations keep a constant": "|- E(U) = U",
    "expectations enter a sum": f"|- E({_SUM('H(k)')}) = {_SUM('E(H(k))')}",
    "expectations enter a sum over a set": f"{FINITE} |- E({_OVER('Z(k)')}) = {_OVER('E(Z(k))')}",
    "expectations enter an inner product": "|- E(inner(U, M)) = inner(U, E(M))",
    "expectations pass a factor on the left": "|- E(U*M) = U*E(M)",
    "expectations pass a factor on the right": "|- E(M*U) = E(M)*U",
    "expectations pass a transpose": "|- E(transpose(M)) = transpose(E(M))",
    "expectations of indicators": "|- E(indicator(A)) = Pr(A)",
    "expectations give a variance": "|- Var(X) = E(X^2) - E(X)^2",
    "expectations give a covariance": "|- Cov(X, Y) = E(X*Y) - E(X)*E(Y)",
    **{
        f"taking expectations of {op}": f"surely(X {op} Y) |- E(X) {op} E(Y)"
        for op in ("<", "<=", "=", ">=", ">")
    },
    "expectations of a complement": "|- Pr(not A) = 1 - Pr(A)",
    "inclusion of events": "surely(A implies B) |- Pr(A) <= Pr(B)",
    "inclusion and exclusion": "|- Pr(A or B) + Pr(A and B) = Pr(A) + Pr(B)",
    "the union bound": "surely(A implies B or C) |- Pr(A) <= Pr(B) + Pr(C)",
    "Markov's inequality": "surely(X >= 0), surely(A implies X >= a) |- a*Pr(A) <= E(X)",
    "Chebyshev's inequality": "a >= 0, surely(A implies abs(X) >= a) |- a^2*Pr(A) <= E(X^2)",
    "Jensen's inequality for a square": "|- E(X)^2 <= E(X^2)",
    "Jensen's inequality for a norm": "|- norm(E(M)) <= E(norm(M))",
    "Jensen's inequality for the 2-norm": "|- norm(E(M), 2) <= E(norm(M, 2))",
    "Jensen's inequality for a power": "surely(X >= 0), p >= 1 |- E(X)^p <= E(X^p)",
    "Jensen's inequality for a root": "surely(X >= 0), 0 < p <= 1 |- E(X^p) <= E(X)^p",
    "Jensen's inequality for sqrt": "surely(X >= 0) |- E(sqrt(X)) <= sqrt(E(X))",
    "Jensen's inequality for exp": "|- exp(E(X)) <= E(exp(X))",
    "Jensen's inequality for ln": "surely(X > 0) |- E(ln(X)) <= ln(E(X))",
    "Jensen's inequality for a reciprocal": "surely(X > 0) |- 1/E(X) <= E(1/X)",
    "the Cauchy-Schwarz inequality for expectations": "|- E(X*Y)^2 <= E(X^2)*E(Y^2)",
    "Hoeffding's lemma": "surely(a <= X <= b) |- E(exp(t*X)) <= exp(t*E(X) + t^2*(b - a)^2/8)",
    "a law with two values": "surely(member(X, set(a, b))), a != b "
    "|- E(f(X)) = f(a) + (f(b) - f(a))*(E(X) - a)/(b - a)",
    **{
        f"the union bound for the event {event}{name}": f"{needs['Z' in event]}|- "
        f"{form.format(chance)} <= {total(form.format(f'Pr({one})'))}"
        for events, form in ((SOME, "{}"), (EACH, "(1 - {})"))
        for event, one in events.items()
        for name, needs, span, total in (
            ("", ("", "m <= n "), "m, n", _SUM),
            (" over a set", (f"{FINITE} ", f"{FINITE}, {FILLED} "), "-oo, oo, P(k)", _OVER),
        )
        for chance in [f"Pr({event.replace('m, n', span)})"]
    },
}

LEMMAS = OF_ANY_AVERAGE | {
    "events that happen": "A |- indicator(A) = 1",
    "events that fail": "not A |- indicator(A) = 0",
    "events and their denials": "|- indicator(not A) = 1 - indicator(A)",
    "events that both happen": "|- Pr(A and B) = E(indicator(A)*indicator(B))",
    "events have complements": "|- complement(A) = (not A)",
    "events unite": "|- union(A, B) = (A or B)",
    "events intersect": "|- intersection(A, B) = (A and B)",
    "events subtract": "|- without(A, B) = (A and not B)",
    "a power of e": "|- e^a = exp(a)",
    "one of two values": "member(a, set(b, c)) |- min(b, c) <= a <= max(b, c), (a - b)*(a - c) = 0",
    "conditioning on an event": "|- E(X | A)*Pr(A) = E(X*indicator(A))",
    "the tower rule": "|- E(F(N)*E(M | N)) = E(F(N)*M)",
    "the tower rule in an inner product": "|- E(inner(F(N), E(M | N))) = E(inner(F(N), M))",
    "taking out what is known": "|- E(f(N)*M | N) = f(N)*E(M | N)",
    "one law": "eqdist(M, N) |- E(F(M)) = E(F(N))",
    "independence": "independent(M, N) |- E(f(M)*G(N)) = E(f(M))*E(G(N))",
    "independence in an inner product": "independent(M, N) "
    "|- E(inner(F(M), G(N))) = inner(E(F(M)), E(G(N)))",
    "independence is mutual": "independent(M, N) |- independent(N, M)",
    "independence of two terms": f"{_APART('H(k)')}, m <= i <= n, m <= j <= n, i != j "
    "|- independent(H(i), H(j))",
    "independence of functions": "independent(family(H(k), k, i, j)), i <= m, n <= j "
    f"|- {_APART('F(k, H(k))')}",
    "independence in a product": f"{_APART('Z(k)')} "
    f"|- E({_PRODUCT('Z(k)')}) = {_PRODUCT('E(Z(k))')}",
    "independence in an exponent": f"{_APART('Z(k)')} "
    f"|- E(exp({_SUM('Z(k)')})) = {_PRODUCT('E(exp(Z(k)))')}",
    **{
        f"independence for the event {event}": f"m <= n, {_APART(f'indicator({one})')} "
        f"|- {form.format(f'Pr({event})')} = {_PRODUCT(form.format(f'Pr({one})'))}"
        for events, form in ((EACH, "{}"), (SOME, "(1 - {})"))
        for event, one in events.items()
    },
    "the variance of a sum": f"({_PAIRS}: "
    f"E(Z(i)*Z(j)) = E(Z(i))*E(Z(j))) |- E({_SUM('Z(k)')}^2) = "
    f"{_SUM('E(Z(k))')}^2 + {_SUM('E(Z(k)^2) - E(Z(k))^2')}",
    "the variance of a sum of vectors": f"({_PAIRS}: "
    "E(inner(w(i), w(j))) = inner(E(w(i)), E(w(j)))) "
    f"|- E(norm({_SUM('w(k)')}, 2)^2) = norm({_SUM('E(w(k))')}, 2)^2 + "
    f"{_SUM('E(norm(w(k), 2)^2) - norm(E(w(k)), 2)^2')}",
    "Chernoff's inequality for a walk": f"{_APART('Z(k)')}, m <= n, 0 <= a <= b, ({_EACH}: "
    "surely(member(Z(k), set(-1, 0, 1))) and Pr(Z(k) = 1) <= a and Pr(Z(k) = -1) >= b), "
    f"surely(A implies {_SUM('Z(k)')} >= 0) |- Pr(A) <= (1 - a - b + 2*sqrt(a*b))^(n - m + 1)",
    "Hoeffding's inequality": f"{_APART('Z(k)')}, ({_EACH}: surely(f(k) <= Z(k) <= g(k))), "
    f"{_SUM('h(k)^2*(g(k) - f(k))^2')} <= c, c > 0, t >= 0, "
    f"surely(A implies {_WEIGHTED} >= {_SUM('h(k)*E(Z(k))')} + t) |- Pr(A) <= exp(-2*t^2/c)",
}
