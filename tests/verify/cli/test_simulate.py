"""`noisypac simulate`"""

import pytest

from verify.learners import NAMES


def arguments(learner, rules, *more, eps="0.1"):
    return ("simulate", learner, "--class", rules, "--eps", eps, "--delta", "0.1", *more)


def test_the_unsquared_sample_size_is_refuted(cli):
    line = "min-disagreement --class two-rules --eps 0.5 --delta 0.05 --eta 0.45 --samples 351"
    outcome = cli("simulate", *line.split(), "--trials", 20000, "--json")
    result = outcome.json
    assert (outcome.status, result["verdict"], result["trials"]) == (1, "refuted", 20000)
    assert result["interval"][0] < 0.098536 < result["interval"][1]
    assert result["labels"]["median"] == result["points"]["median"] == 351
    assert result["failure"] == "the output is at distance >= eps from the target"


def test_a2_needs_few_labels_on_thresholds(cli):
    line = arguments("a2", "thresholds:64", "--eta", "0.01", "--trials", 21, "--json", eps="0.02")
    result = cli(*line).json
    assert (result["verdict"], result["failures"]) == ("tested", 0)
    assert 1000 < result["labels"]["median"] < 4000


def test_k_cnf_draws_counts(cli):
    result = cli(*arguments("k-cnf", "cnf:3:1", "--eta", "0.2", "--json")).json
    assert (result["failures"], result["conclusive"]) == (0, True)
    assert 2 * 10**10 < result["points"]["median"] < 3 * 10**10


def test_theorem_2_does_not_extend_to_an_adversary(cli):
    line = arguments("min-disagreement", "thresholds:20", "--eta", "0.1", "--noise", "adversarial")
    outcome = cli(*line, "--trials", 100, "--json")
    assert outcome.status == 1
    assert "does not extend" in outcome.json["notes"][0]


def test_it_says_when_the_trials_are_too_few(cli):
    outcome = cli(*arguments("consistent", "thresholds:8", "--trials", 5))
    assert outcome.status == 0
    assert "too few to tell" in " ".join(outcome.out.split())
    assert max(map(len, outcome.out.splitlines())) <= 80


def test_with_no_examples_every_rule_ties(cli):
    for rules in ("thresholds:8", "monomials:40"):
        result = cli(*arguments("consistent", rules, "--samples", 0, "--trials", 20, "--json")).json
        assert result["failures"] == 20


def test_the_seed_decides_the_run(cli):
    line = arguments("qbc", "thresholds:64", "--trials", 20, "--json")
    assert cli(*line).json == cli(*line).json
    assert cli(*line).json["points"] != cli(*line, "--seed", 1).json["points"]


CLASSES = ("two-rules", "intervals:5", "rectangles:2", "monomials:3", "cnf:2:2", "sphere:2")
ONLY = {"k-cnf": ("cnf:2:2",), "perceptron": ("sphere:2",)}
NOISY = ("min-disagreement", "noise-bound", "k-cnf", "a2", "tda")


@pytest.mark.parametrize("learner", NAMES)
@pytest.mark.parametrize("noise", [None, "flip", "persistent", "adversarial"])
def test_every_combination_runs_or_says_what_would(cli, learner, noise):
    options = ("--eta", "0.005", "--noise", noise) if noise else ()
    takes_noise = learner in NOISY and (learner, noise) != ("k-cnf", "adversarial")
    for rules in CLASSES:
        outcome = cli(*arguments(learner, rules, *options, "--trials", 1, "--json", eps="0.03"))
        if rules in ONLY.get(learner, CLASSES) and (noise is None or takes_noise):
            assert (outcome.status, outcome.json["trials"]) == (0, 1)
        else:
            assert outcome.status == 2
            assert "would work" in outcome.json["error"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (arguments("a2", "two-rules", eps="0"), "0 < eps < 1"),
        (arguments("a2", "thresholds:8", eps="1e-30"), "eps >= 1e-15"),
        (arguments("a2", "thresholds:8", "--eta", "1/2"), "eta < 1/2"),
        (arguments("a2", "thresholds:8", "--eta", "1e-30"), "too many digits"),
        (arguments("a2", "thresholds:8", "--samples", 5), "its own sample size"),
        (arguments("a2", "monomials:30"), "monomials:20"),
        (arguments("a2", "sphere:9"), "cover of sphere:9 is too large"),
        (arguments("a2", "missing.csv"), "neither a class nor a file"),
        (arguments("tda", "thresholds:8"), "eta + 3 eps/4 < 1/32"),
        (arguments("qbc", "cnf:8:3"), "cnf:4:2"),
        (arguments("consistent", "thresholds:8", "--samples", "1e30"), "1e+17 points"),
        (arguments("min-disagreement", "monomials:40", eps="0.001"), "larger eps"),
        (arguments("consistent", "thresholds:8", "--level", 1), "--level"),
        (arguments("consistent", "thresholds:8", "--jobs", 2, "--scheduler", "x"), "one of them"),
        (arguments("boosting", "thresholds:8"), "min-disagreement"),
    ],
)
def test_bad_input(cli, line, cause):
    outcome = cli(*line)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
