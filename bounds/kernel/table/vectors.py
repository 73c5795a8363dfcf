"""Lemmas on vectors and matrices. U, V and W are any of these, or numbers.

`norm(U)` is any one norm. `norm(u, p)` is the p-norm, and of a matrix the norm that this induces.
"""

_NORMS = {"": ("", ""), " of order p": (", p", "p >= 1 "), " of order oo": (", oo", "")}
_INNER = "abs(inner(u, v))"

LEMMAS = {
    "what is sure holds": "surely(A) |- A",
    "a quotient is a product": "|- U/b = U*(1/b)",
    "reciprocals multiply": "|- 1/(a*b) = (1/a)*(1/b)",
    "products add on the left": "|- (U + V)*W = U*W + V*W",
    "products add on the right": "|- W*(U + V) = W*U + W*V",
    "products scale on the left": "|- (c*U)*W = c*(U*W)",
    "products scale on the right": "|- W*(c*U) = c*(W*U)",
    "products associate": "|- (U*V)*W = U*(V*W)",
    "transposes add": "|- transpose(U + V) = transpose(U) + transpose(V)",
    "transposes scale": "|- transpose(c*U) = c*transpose(U)",
    "transposes turn a product": "|- transpose(U*V) = transpose(V)*transpose(U)",
    "transposes cancel": "|- transpose(transpose(U)) = U",
    "transposes keep a number": "|- transpose(c) = c",
    "transposes make an inner product": "|- transpose(u)*v = inner(u, v)",
    "transposes cross an inner product": "|- inner(U*u, v) = inner(u, transpose(U)*v)",
    "transposes pass an inverse": "|- transpose(U^(-1)) = transpose(U)^(-1)",
    "an inverse cancels on the left": "det(U) != 0 |- U^(-1)*(U*W) = W",
    "an inverse cancels on the right": "det(U) != 0 |- U*(U^(-1)*W) = W",
    "an inverse of an inverse": "det(U) != 0 |- (U^(-1))^(-1) = U",
    "an inverse scales": "|- (c*U)^(-1) = (1/c)*U^(-1)",
    "traces add": "|- trace(U + V) = trace(U) + trace(V)",
    "traces scale": "|- trace(c*U) = c*trace(U)",
    "traces cycle": "|- trace(U*V) = trace(V*U)",
    "traces ignore a transpose": "|- trace(transpose(U)) = trace(U)",
    "a determinant scales": "|- det(c*U) = c^height(U)*det(U)",
    "inverses keep the height": "|- height(U^(-1)) = height(U)",
    "a determinant of an inverse": "det(U) != 0 |- det(U^(-1)) = 1/det(U)",
    "a determinant of a transpose": "|- det(transpose(U)) = det(U)",
    "inner products add": "|- inner(U + V, W) = inner(U, W) + inner(V, W)",
    "inner products scale": "|- inner(c*U, W) = c*inner(U, W)",
    "inner products commute": "|- inner(U, V) = inner(V, U)",
    "inner products give the 2-norm": "|- inner(u, u) = norm(u, 2)^2",
    "a square is not negative": "|- inner(U, U) >= 0",
    "the Cauchy-Schwarz inequality": f"|- {_INNER} <= norm(u, 2)*norm(v, 2)",
    "Hoelder's inequality": f"p > 1, q > 1, p + q = p*q |- {_INNER} <= norm(u, p)*norm(v, q)",
    "Hoelder's inequality for 1 and oo": f"|- {_INNER} <= norm(u, 1)*norm(v, oo)",
    "norms fall with their order": "1 <= p <= q |- norm(u, oo) <= norm(u, q) <= norm(u, p)",
    "the 1-norm in a dimension": "|- norm(u, 1) <= sqrt(height(u))*norm(u, 2)",
    "the 2-norm in a dimension": "|- norm(u, 2) <= sqrt(height(u))*norm(u, oo)",
    **{
        name + kind: f"{needs}|- {text}".replace("?", order)
        for kind, (order, needs) in _NORMS.items()
        for name, text in {
            "scaling a norm": "norm(c*U?) = abs(c)*norm(U?)",
            "the triangle inequality for a norm": "norm(U + V?) <= norm(U?) + norm(V?)",
            "the triangle inequality for a sum's norm": (
                "norm(sum(F(k), k, m, n)?) <= sum(norm(F(k)?), k, m, n)"
            ),
        }.items()
    },
    "coordinates add": "|- coordinate(U + V, t) = coordinate(U, t) + coordinate(V, t)",
    "coordinates scale": "|- coordinate(c*U, t) = c*coordinate(U, t)",
    "a number's coordinate": "|- coordinate(c, t) = c",
    **{
        name: text
        for op in ("<", "<=", "=", ">=", ">")
        for each in [f"coordinate(U, t) {op} coordinate(V, t)"]
        for name, text in (
            (f"coordinates keep {op}", f"U {op} V |- {each}"),
            (f"coordinates show {op}", f"(for all t: {each}) |- U {op} V"),
        )
    },
}
