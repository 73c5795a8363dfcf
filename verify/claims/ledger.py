"""The list of all claims, and the choice among them by id."""

from collections.abc import Iterable
from difflib import get_close_matches
from importlib import import_module

from verify.claims.claim import Claim
from verify.errors import RequestError

# Each is a module beside this one that has `CLAIMS`. The audit keeps this order.
TOPICS = (
    "theorem_1",
    "theorem_2",
    "theorem_3",
    "theorem_4",
    "k_cnf",
    "qbc",
    "greedy",
    "a2_sizes",
    "a2",
    "tda_sizes",
    "tda",
    "teaching_dimension",
    "perceptron",
    "agnostic",
)

# Each by the head that a family of ids shares.
TITLES = {
    "theorem-1": "Theorem 1: learning without noise",
    "theorem-2": "Theorem 2: learning from noisy labels",
    "theorem-3": "Theorem 3: finding a bound on the noise",
    "theorem-4": "Theorem 4: minimizing disagreements is hard",
    "k-cnf": "Learning k-CNF under noise",
    "qbc": "Query by committee",
    "greedy": "The greedy learner",
    "a2": "A², the agnostic active learner",
    "tda": "TDA: active learning by the teaching dimension",
    "xtd": "The extended teaching dimension",
    "td": "The teaching dimension of linear separators",
    "perceptron": "The modified perceptron",
    "agnostic": "What no active learner can do",
}


def all_claims() -> dict[str, Claim]:
    """Every claim by its id. Those that share a head, as `a2/...`, stand together."""
    families: dict[str, list[Claim]] = {}
    for topic in TOPICS:
        for claim in import_module(f"verify.claims.{topic}").CLAIMS:
            families.setdefault(claim.id.partition("/")[0], []).append(claim)
    return {claim.id: claim for family in families.values() for claim in family}


def select(ids: Iterable[str]) -> list[Claim]:
    """The claims under these ids, in the ledger's order, or all of them if there is no id.

    `theorem-2` stands for that claim and all `theorem-2/...`.
    """
    claims = all_claims()
    chosen: set[str] = set()
    for typed in ids:
        wanted = typed.strip().lower().rstrip("/")
        matches = {name for name in claims if f"{name}/".startswith(f"{wanted}/")}
        if not matches:
            raise RequestError(f"no claim has the id {typed!r}; {_advice(wanted, claims)}")
        chosen |= matches
    return [claim for name, claim in claims.items() if name in chosen or not chosen]


def _advice(wanted: str, known: Iterable[str]) -> str:
    heads = dict.fromkeys(name.partition("/")[0] for name in known)
    by_tail = [name for name in known if name.endswith(f"/{wanted}")]
    nearest = by_tail or get_close_matches(wanted, [*heads, *known], n=1)
    return f"did you mean {nearest[0]!r}?" if nearest else f"the ids start with {', '.join(heads)}"
