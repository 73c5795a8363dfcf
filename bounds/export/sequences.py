"""Makes a function of each letter that a stored proof indexes or applies.

To the kernel, the x of `x[i]` may be a number or a vector. For Coq it has to be a function, and one
that has nothing to do with a bare x. That only makes the statement more general.
"""

from typing import Any

from bounds.logic.sorts import Sort


def with_functions(stored: dict[str, Any]) -> dict[str, Any]:
    """The same proof, for the kernel to check again, with a function at the head of each term."""
    old = stored["rows"]
    rows: list[list[Any]] = []
    moved: list[int] = []
    for head, *places in old:
        new = [moved[place] for place in places]
        match head, old[places[0]][0] if places else None:
            case ["apply", indexed, _], ["variable", name, sort, random] if sort != Sort.FUNCTION:
                # The marks keep the uses of one letter apart. Its name in Coq leaves them out.
                marks = f" {'[' if indexed else '('}{',' * len(places)}{' ' * [*Sort].index(sort)}"
                new[0] = len(rows)
                rows.append([["variable", name + marks, Sort.FUNCTION.value, random]])
        moved.append(len(rows))
        rows.append([head, *new])

    def move(item: Any) -> Any:
        return [*map(move, item)] if isinstance(item, list) else moved[item]

    lists = ("facts", "parts", "lemmas", "point", "theorems")
    return {**stored, **{key: move(stored[key]) for key in lists}, "rows": rows}
