"""`simulate` and `compare` on a user's learner."""

import pytest

from tests.conftest import ROOT

EXAMPLE = ROOT / "examples" / "my_learner.py"
SETTING = ("--eps", "0.1", "--delta", "0.1", "--trials", 30, "--json")


@pytest.fixture
def simulate(cli, tmp_path):
    def call(source, rules="thresholds:16", *more):
        (tmp_path / "mine.py").write_bytes(source.encode() if isinstance(source, str) else source)
        return cli("simulate", tmp_path / "mine.py", "--class", rules, *SETTING, *more)

    return call


@pytest.mark.parametrize("rules", ["intervals:12", "monomials:3", "sphere:2", "two-rules"])
def test_a_right_learner(simulate, rules):
    result = simulate(EXAMPLE.read_text("utf-8"), rules).json
    assert (result["verdict"], result["failures"]) == ("tested", 0)


def test_a_wrong_one_that_prints_and_was_saved_on_windows(simulate):
    outcome = simulate(b"\xef\xbb\xbfprint(1)\r\ndef guess(o, t):\r\n  print(2)\r\n  return 0\r\n")
    assert (outcome.status, outcome.json["verdict"]) == (1, "refuted")


@pytest.mark.slow
def test_workers_run_it_too(simulate):
    source = EXAMPLE.read_text("utf-8")
    assert (
        simulate(source, "intervals:12", "--jobs", 2).json == simulate(source, "intervals:12").json
    )


def test_a_copy_of_a_built_in_learner(cli, simulate):
    copied = simulate((ROOT / "verify/learners/greedy.py").read_text("utf-8")).json
    ours = cli("simulate", "greedy", "--class", "thresholds:16", *SETTING).json
    assert copied | {"learner": "greedy"} == ours


def test_the_file_chooses_the_failure_and_the_sphere(simulate):
    source = "SPHERE = True\ndef learn(o, t): return o.signed(o.draw(3000)).sum(axis=0)\n"
    result = simulate(source, "sphere:5").json
    assert (result["failures"], result["labels"]["median"]) == (0, 3000)
    assert simulate(source + "FAILURE = 'exact'", "sphere:5").json["failures"] == 30


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = 1", "has no learner"),
        ("def learn(:", "SyntaxError"),
        ("def learn(o, t):\n    return 1 // 0", "mine.py:2: ZeroDivisionError"),
        ("def learn(o, t):\n    raise SystemExit", "mine.py:2: SystemExit"),
        ("def learn(o, t):\n    return o._chance", "_chance is hidden"),
        ("def learn(o): pass", "TypeError"),
        ("def learn(o, t): return [[1], [1, 2]]", "the learner returned"),
        ("FAILURE = 'far'\ndef learn(o, t): return 0", "expected one of"),
    ],
)
def test_bad_files(simulate, source, cause):
    outcome = simulate(source)
    assert outcome.status == 2
    assert cause in outcome.json["error"]


def test_compare_takes_the_learners_in_their_order(cli, tmp_path):
    line = ("compare", "--class", "thresholds:32", "--eps", "1/16", "--json")
    names = ("greedy", EXAMPLE, "passive", "perceptron", "GREEDY")
    models = cli(*line, *(part for name in names for part in ("--learner", name))).json["models"]
    assert [model["name"] for model in models] == ["greedy", EXAMPLE.name, "passive", "perceptron"]
    assert [model["cells"][0]["trials"] for model in models] == [21, 21, 21, 0]
    (tmp_path / "bad.py").write_text("def learn(o, t): return None")
    assert cli(*line, "--learner", tmp_path / "bad.py").status == 2
    assert cli(*line, "--learner", tmp_path / "absent.py").status == 2
