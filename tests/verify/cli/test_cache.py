"""A second run of `check` replays what it can, and believes nothing."""

import json

import pytest

PAC = """real x, y
assume x > 0, y >= 1
show ln(x) <= x - 1
  <= x*y - 1
show ln(x) <= x*y - 1
"""
TEX = r"""Let $x > 0$. Then
\[ \ln x \le x - 1 \]
and
\[ \ln(1/\delta) \ge 0 . \]
"""


@pytest.fixture
def run(cli, tmp_path):
    def call(text, *options, name="a.pac"):
        (tmp_path / name).write_text(text)
        return cli("check", tmp_path / name, "--json", "--time-limit", 60, *options).json["steps"]

    return call


def marked(cache):
    """Put a mark into each cached reason, so that its use can be seen."""
    for path in cache.iterdir():
        entry = json.loads(path.read_text())
        path.write_text(json.dumps({**entry, "reason": entry["reason"] + " (cached)"}))


def is_cached(steps):
    return [step["reason"].endswith("(cached)") for step in steps]


@pytest.mark.parametrize(("text", "name"), [(PAC, "a.pac"), (TEX, "a.tex")])
def test_the_second_run_says_the_same(run, cache, text, name):
    first = run(text, name=name)
    assert all(step["certified"] for step in first)
    assert run(text, name=name) == first
    marked(cache)
    assert all(is_cached(run(text, name=name)))


def test_only_what_changed_is_proved_again(run, cache):
    run(PAC)
    marked(cache)
    assert is_cached(run(PAC.replace("x*y - 1", "x*y"))) == [True, False, False]
    assert not any(is_cached(run(PAC.replace("y >= 1", "y >= 2"))))
    assert not any(is_cached(run(PAC, "--no-cache")))


def test_a_step_that_has_moved_names_its_lines_as_they_are_now(run, cache):
    run(PAC)
    marked(cache)
    last = run("\n" * 10 + PAC)[-1]
    assert last["reason"] == "from lines 13 and 14: as shown there (cached)"


@pytest.mark.slow
def test_the_proof_of_another_step_is_not_believed(run, cache):
    run("real x; assume x^7 + x = 3; show x < 0", "--time-limit", 1)
    open_entries = list(cache.iterdir())
    assert open_entries
    run("real x; assume x < -1; show x < 0")
    (proved,) = set(cache.iterdir()) - set(open_entries)
    for path in open_entries:
        path.write_bytes(proved.read_bytes())
    assert (
        run("real x; assume x^7 + x = 3; show x < 0", "--time-limit", 1)[0]["verdict"]
        == "undecided"
    )


def test_a_damaged_entry_or_a_folder_that_cannot_be_made_does_no_harm(run, cache, monkeypatch):
    first = run(PAC)
    for path in cache.iterdir():
        path.write_text('{"lines": 5')
    assert run(PAC) == first
    monkeypatch.setenv("NOISYPAC_CACHE", str(next(cache.iterdir()) / "below-a-file"))
    assert run(PAC) == first
