"""Lemmas on vectors and matrices. U, V and W are any of these, or numbers."""

LEMMAS = {
    "what is sure holds": "surely(A) |- A",
    "a quotient is a product": "|- U/b = U*(1/b)",
    "reciprocals multiply": "|- 1/(a*b) = (1/a)*(1/b)",
    "products add on the left": "|- (U + V)*W = U*W + V*W",
    "products add on the right": "|- W*(U + V) = W*U + W*V",
    "products scale on the left": "|- (c*U)*W = c*(U*W)",
    "products scale on the right": "|- W*(c*U) = c*(W*U)",
    "products associate": "|- U*(V*W) = (U*V)*W",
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
