"""`noisypac grade`, with its child process."""

import shutil

import pytest

from tests.verify.grading.submissions import IS_VC, RIGHT, WRONG_EARLY, submission
from verify.grading import grader
from verify.grading.results import Grade

ONE_VERTEX = {"problem": "independent-set", "vertices": [0], "edges": [], "k": 0}


@pytest.fixture
def grade(cli, tmp_path):
    def call(text, *options):
        (tmp_path / "it.py").write_text(text, encoding="utf-8")
        return cli("grade", tmp_path / "it.py", *options)

    return call


def test_printing_does_not_reach_the_json(grade, tmp_path):
    noisy = "import os; print('{'); os.write(1, b'}'); os.write(2, b'!')\n"
    result = grade(noisy + submission(IS_VC, f"print(k)\n{RIGHT}", "return solution"), "--json")
    assert (result.status, result.err) == (1, "")
    assert result.json == {
        "file": str(tmp_path / "it.py"),
        "source": "independent-set",
        "target": "vertex-cover",
        "verdict": "failed",
        "fault": "bad-recovery",
        "detail": "what recover returned is no solution: "
        "it has 0 vertices, and must have at least 1 vertex",
        "counterexample": ONE_VERTEX | {"k": 1},
        "mapped_to": ONE_VERTEX | {"problem": "vertex-cover"},
        "solution": [],
        "recovered": [],
        "instances": 13,
        "warnings": [],
    }


@pytest.mark.parametrize(
    ("misdeed", "fault", "detail"),
    [
        ("while True: pass", "timeout", "ran past 0.1 s at line 7"),
        ("import time; time.sleep(99)", "timeout", "had not returned"),
        ("import sys; sys.exit(0)", "crash", "SystemExit"),
        ("import os; os._exit(0)", "crash", "ended with status 0"),
        ("bytearray(10**11)", "crash", "needed over 2,048 MB"),
        ("input()", "crash", "EOFError"),
    ],
)
def test_misbehaviour_is_a_fault_with_its_instance(grade, misdeed, fault, detail):
    text = submission(IS_VC, f"if n:\n    {misdeed}\n{RIGHT}")
    result = grade(text, "--json", "--time-limit", "0.1")
    assert (result.status, result.json["fault"]) == (1, fault)
    assert detail in result.json["detail"]
    assert result.json["counterexample"] == ONE_VERTEX


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\ndef reduce(:\n", "it.py, line 2: invalid syntax"),
        ("", "there is no SOURCE"),
        ("SOURCE = 'clique'", "SOURCE is 'clique'; expected a class"),
        (submission(IS_VC, None), "there is no function `reduce`"),
    ],
)
def test_what_is_no_submission_is_bad_input(grade, text, message):
    result = grade(text, "--json")
    assert result.status == 2
    assert message in result.json["error"]


def test_a_folder_gives_a_row_each(cli, tmp_path):
    (tmp_path / "random.py").write_text(WRONG_EARLY["counts edges"][0])
    (tmp_path / "blank.py").write_text("")
    (tmp_path / "dies.py").write_text("raise RuntimeError('\\x1b[2J')")
    result = cli("grade", tmp_path)
    rows = [" ".join(line.split()) for line in result.out.splitlines() if ".py" in line]
    assert [row.split()[:3] for row in rows] == [
        ["blank.py", "failed", "0"],
        ["dies.py", "failed:", "crash"],
        ["random.py", "failed:", "yes-to-no"],
    ]
    assert (result.status, "\x1b" in result.out) == (1, False)


def test_an_interrupted_folder_keeps_its_grades(cli, tmp_path, monkeypatch):
    def interrupted_at_b(path, *_):
        if path.stem == "b":
            raise KeyboardInterrupt
        return Grade(str(path))

    monkeypatch.setattr(grader, "_grade_file", interrupted_at_b)
    for name in "ab":
        shutil.copy(__file__, tmp_path / f"{name}.py")
    result = cli("grade", tmp_path, "--json", "--jobs", 1)
    assert [row["file"] for row in result.json["submissions"]] == [str(tmp_path / "a.py")]
    assert (result.status, result.json["ungraded"]) == (3, [str(tmp_path / "b.py")])
