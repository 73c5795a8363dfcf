"""The result of `dimension`."""

from rich.console import Group, RenderableType
from rich.tree import Tree as Outline

from verify.experiments.classes.finite import FiniteClass
from verify.experiments.dimensions.measure import Dimensions
from verify.experiments.dimensions.query_trees import OptimalTree, Query, Tree
from verify.experiments.dimensions.shattering import Shattered
from verify.experiments.dimensions.teaching import Hardest
from verify.reports.experiments.simulate import described
from verify.reports.terminal import fields, plain

MAX_DRAWN_RULES = 16
MAX_SHOWN_POINTS = 64

_MISSING = "not found before the search stopped (see --time-limit)"


def data(result: Dimensions) -> dict[str, object]:
    """The JSON object. A figure that was not found in time is null."""
    rules, teaching, extended = result.rules, result.teaching, result.extended
    worst, mean = result.worst_case, result.mean
    shattered = result.shattered
    return {
        "class": result.name,
        "rules": len(rules),
        "points": rules.points,
        "vc_dimension": len(shattered.points) if shattered and shattered.largest else None,
        "shattered_set": shattered and [rules.point_name(point) for point in shattered.points],
        "teaching_dimension": teaching and teaching.size,
        "teaching_set": teaching and _set_data(teaching, rules),
        "xtd": extended and extended.size,
        "specifying_set": extended and _set_data(extended, rules),
        "optimal_queries": worst and int(worst.labels),
        "query_tree": worst and _tree_data(worst.tree, rules),
        "optimal_mean_queries": mean and str(mean.labels),
        "mean_query_tree": mean and _tree_data(mean.tree, rules),
    }


def terminal(result: Dimensions) -> RenderableType:
    """Each figure with what attains it, and the tree itself if it is small."""
    rules, worst = result.rules, result.worst_case
    summary = fields(
        [
            ("class", f"{result.name}: {described(rules)}"),
            ("VC dimension", _shatters(result.shattered, rules)),
            ("teaching dimension", _attained(result.teaching, rules)),
            ("XTD", _attained(result.extended, rules)),
            ("queries at worst", _queries(worst)),
            ("queries on average", _queries(result.mean)),
        ]
    )
    if worst is None or not 1 < len(rules) <= MAX_DRAWN_RULES:
        return summary
    return Group(summary, "\nA tree of least depth:", _outline(worst.tree, rules, ""))


def _set_data(hardest: Hardest, rules: FiniteClass) -> dict[str, object]:
    return {
        "rule": None if hardest.rule is None else rules.rule_name(hardest.rule),
        "labelling": _digits(hardest),
        "points": [rules.point_name(point) for point in hardest.points],
        "labels": [int(hardest.labelling[point]) for point in hardest.points],
    }


def _tree_data(tree: Tree, rules: FiniteClass) -> dict[str, object]:
    if not isinstance(tree, Query):
        return {"rule": rules.rule_name(tree)}
    return {
        "ask": rules.point_name(tree.point),
        "negative": _tree_data(tree.negative, rules),
        "positive": _tree_data(tree.positive, rules),
    }


def _digits(hardest: Hardest) -> str:
    return "".join(str(int(label)) for label in hardest.labelling)


def _shatters(shattered: Shattered | None, rules: FiniteClass) -> str:
    if shattered is None or not (shattered.points or shattered.largest):
        return _MISSING
    if not shattered.points:
        return "0, since there is only one rule"
    names = ", ".join(map(rules.point_name, shattered.points))
    found = f"{len(shattered.points)}, since the rules shatter {{{names}}}"
    return found if shattered.largest else f"at least {found}; a larger set is {_MISSING}"


def _attained(hardest: Hardest | None, rules: FiniteClass) -> str:
    if hardest is None:
        return _MISSING
    if hardest.size == 0:
        return "0, since there is only one rule"
    if hardest.rule is not None:
        subject = f'the rule "{rules.rule_name(hardest.rule)}"'
    elif rules.points <= MAX_SHOWN_POINTS:
        subject = f"the labelling {_digits(hardest)}"
    else:
        subject = "a labelling that is no rule"
    shown = hardest.points[:MAX_SHOWN_POINTS]
    pairs = ", ".join(f"{rules.point_name(x)}={int(hardest.labelling[x])}" for x in shown)
    more = " and more (see --json)" if len(shown) < hardest.size else ""
    return f"{hardest.size}, for {subject}, which needs the labels {pairs}{more}"


def _queries(optimum: OptimalTree | None) -> str:
    if optimum is None:
        return _MISSING
    labels = optimum.labels
    return f"{labels}" if labels.denominator == 1 else f"{labels} = {float(labels):.4g}"


def _outline(tree: Tree, rules: FiniteClass, answer: str) -> Outline:
    if not isinstance(tree, Query):
        return Outline(plain(answer + rules.rule_name(tree)))
    node = Outline(plain(f"{answer}ask point {rules.point_name(tree.point)}"))
    node.children += [_outline(tree.negative, rules, "0: "), _outline(tree.positive, rules, "1: ")]
    return node
