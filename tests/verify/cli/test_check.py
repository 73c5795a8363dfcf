"""The `check` command: its exit status, its JSON and its terminal output."""

import pytest


@pytest.fixture
def write(tmp_path):
    def call(text, name="proof.pac"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return call


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        ("show x^2 >= 0", 0),
        ("show x^2 > 0", 1),
        ("show 1/x = 1/x", 1),
        ("assume x < x\nshow x = x", 1),
        ("solve x: x*y <= 1", 3),
        ("solve x: x*y <= 1\nshow x > 0", 1),
        ("assume x > 0", 2),
        ("show x >", 2),
    ],
)
def test_exit_status(cli, write, lines, status):
    assert cli("check", write(f"real x, y\n{lines}")).status == status


def test_json(cli, write):
    path = write("int n\ngiven positive: n >= 1\nshow n^2 <= 2^n\nsolve n: 2*n > 6")
    report = cli("check", path, "--json").json
    refuted, solved = report["steps"]
    assert report["established"] is False
    assert refuted.pop("reason").startswith("it is false at n = 3")
    assert refuted == {
        "file": str(path),
        "line": 3,
        "text": "n^2 <= 2^n",
        "verdict": "refuted",
        "witness": {"n": "3"},
        "left": "9",
        "right": "8",
        "subterm": None,
        "rests_on": [],
        "result": None,
        "hypotheses": [{"file": str(path), "line": 2, "text": "n >= 1"}],
        "cause": None,
        "conditions": [],
        "repair": None,
        "certified": False,
    }
    assert (solved["result"], solved["rests_on"], solved["witness"]) == (
        "n > 3",
        ["positive"],
        None,
    )


def test_assume_applies_to_each_file_and_files_share_nothing_else(cli, write):
    first = write("real x\nassume x > 1\nshow x^2 > 1", "first.pac")
    second = write("real x\nshow x^2 > 0\nshow x^2 > 1", "second.pac")
    steps = cli("check", first, second, "--assume", "x > 0", "--json").json["steps"]
    assert [step["verdict"] for step in steps] == ["proved", "proved", "refuted"]


def test_the_base_of_a_bare_log(cli, write):
    path = write(r"\[ \log 8 = 3 \]", "paper.tex")
    assert [cli("check", path, "--log-base", base).status for base in "2e"] == [0, 1]


def test_the_terminal_shows_each_formula_and_keeps_text_as_text(cli, write):
    path = write("real x\nshow x^2 >= 0\nshow x > 0", "[red]\x1b.pac")
    out = cli("check", path).out
    assert "[red]\\x1b.pac" in "".join(out.split())
    assert "x^2 >= 0" in out
    assert "1 proved, 1 refuted" in out


def test_a_missing_file_is_bad_input(cli, tmp_path):
    outcome = cli("check", tmp_path / "absent.pac", "--json")
    assert outcome.status == 2
    assert "absent.pac" in outcome.json["error"]
