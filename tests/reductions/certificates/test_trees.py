"""Format 2: every search's tree is accepted, and no tree proves more than is true."""

import ast
import json
import random
import shutil
import sys
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings

from reductions import DataError, Optimum, certify, decide, minimize, native
from reductions.certificates import contents, growing, tree
from reductions.certificates.growing import grow_tree
from reductions.certificates.tree import Checker, WrongTree
from reductions.certificates.writing import NoCertificate, write_certificate
from reductions.engines.bands import band_search
from reductions.engines.bitset import bitset_search
from reductions.engines.search import python_search
from reductions.engines.sweep import sweep_search
from reductions.tables.options import Options
from reductions.tables.table import read_table
from tests.conftest import ROOT
from tests.reductions.certificates.test_certificates import (
    edit_claim,
    edit_json,
    edit_lines,
    edit_sample,
    refusal,
    table_of,
)
from tests.reductions.engines.support import cases, least_count, needs_kernel, noisy_sample

STORED = Path(__file__).parent / "format-2"
TABLE = STORED / "table.csv"
ENGINES = [python_search, *[bitset_search, sweep_search, band_search] * bool(native.kernel)]


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(STORED, tmp_path / "certificate"))


def checker_of(sample, bound, max_size):
    labels = bytes(sample.labels >> row & 1 for row in range(sample.rows))
    weights = sample.weights or [1] * sample.rows
    return Checker(labels, weights, list(contents.chains_of(sample)), bound, max_size)


def accepts(checker, lines):
    try:
        checker.check(lines)
    except WrongTree:
        return False
    return True


def trees(sample, bound, max_size, engines=ENGINES):
    """The tree of each search that an observer can follow on this sample."""
    for engine in engines:
        if engine is bitset_search and sample.chains and max_size is not None:
            continue
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(growing, "observable_searches", lambda *_, engine=engine: [engine])
            yield grow_tree(sample, bound, max_size, "", lambda: None).splitlines()


def assert_tight(sample, optimum, max_size, engines=ENGINES):
    for bound in optimum, optimum * 3 // 4:
        for lines in trees(sample, bound, max_size, engines):
            checker_of(sample, bound, max_size).check(lines)
            assert not accepts(checker_of(sample, optimum + 1, max_size), lines)


@settings(max_examples=150)
@given(cases())
def test_trees_of_small_samples(case):
    assert_tight(case.sample, case.optimum(), case.max_size)


@pytest.mark.parametrize("lengths", [[1] * 11, [6, 1, 9, 1, 3, 4]], ids=["plain", "chains"])
@pytest.mark.parametrize("max_size", [None, 1, 2, 3, 4])
def test_trees_of_noisy_samples(lengths, max_size):
    for seed in range(4):
        sample = noisy_sample(seed, 90, lengths, 0.4, (None, 9)[seed % 2])
        assert_tight(sample, least_count(sample, max_size), max_size)


@needs_kernel
@pytest.mark.slow
@pytest.mark.parametrize("max_size", [None, 2, 3, 4])
def test_trees_of_long_chains(max_size):
    for seed in range(2):
        sample = noisy_sample(seed, 400, [300, 20, 400, 1, 150, 7], 0.8, (None, 50)[seed])
        optimum = minimize(sample, max_size=max_size).disagreements
        assert_tight(sample, optimum, max_size, [sweep_search, band_search])


def random_step(rng, sample):
    rows = range(1, sample.rows + 1)
    positives = [row for row in rows if sample.labels >> row - 1 & 1] or rows
    members = rng.choices(rng.choice([rows, positives, positives]), k=rng.randint(1, 3))
    core = " ".join(map(str, ["core", rng.choice(rows), *members]))
    split = f"split {rng.randint(1, sample.variables)}"
    return rng.choice([[split], [split, "close"], [core], [core, core], ["narrow"], ["close"], []])


@pytest.mark.parametrize("seed", range(30))
def test_no_change_to_a_tree_proves_one_more_than_the_optimum(seed):
    rng = random.Random(seed)
    sample = noisy_sample(seed, 24, [4, 1, 3, 1, 5], 0.6, (None, 4)[seed % 2])
    max_size = (None, 2, 3)[seed % 3]
    optimum = least_count(sample, max_size)
    checker = checker_of(sample, optimum + 1, max_size)
    for honest in trees(sample, optimum, max_size):
        for _ in range(25):
            lines = list(honest)
            for _ in range(rng.randint(1, 4)):
                at = rng.randrange(len(lines) + 1)
                lines[at : at + rng.randint(0, 2)] = random_step(rng, sample)
            assert not accepts(checker, lines)


@pytest.mark.parametrize("seed", range(40))
def test_no_step_drops_a_rule_that_beats_the_bound(seed):
    """A forger follows one rule down the tree, and piles up every core that is let through."""
    rng = random.Random(seed)
    lengths = [3, 1, 6, 2]
    sample = noisy_sample(seed, 14, lengths, 0.7, (None, 4)[seed % 2])
    max_size = (None, 1, 2, 3)[seed // 2 % 4]
    chains = list(contents.chains_of(sample))
    for _ in range(6):
        chosen = rng.sample(range(4), rng.randint(0, max_size or 4))
        cuts = [rng.randint(1, size) * (chain in chosen) for chain, size in enumerate(lengths)]
        rule = [sum(lengths[:chain]) + cut - 1 for chain, cut in enumerate(cuts) if cut]
        checker = checker_of(sample, sample.disagreements(rule) + 1, max_size)

        def holds(box, cuts=cuts):
            ranges = [(box or {}).get(chain, (0, 0)) for chain in range(4)]
            inside = all(low <= cut <= high for cut, (low, high) in zip(cuts, ranges, strict=True))
            return box is not None and inside

        box = {chain: (0, length) for chain, (length, _) in enumerate(chains)}
        for _ in range(8):
            chain = rng.randrange(4)
            (box,) = filter(holds, tree._halves(box, chain, rng.randint(1, lengths[chain])))
            tried = [rng.choices(range(14), k=rng.randint(2, 3)) for _ in range(60)]
            cores = list(filter(partial(is_core, checker, box), tried))
            box = checker.narrow(checker.narrow(box, cores * 2), [])
            assert holds(box)


def is_core(checker, box, rows):
    try:
        checker.narrow(box, [rows])
    except WrongTree:
        return False
    return True


def test_the_checker_imports_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(Path(tree.__file__).read_text())))
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    assert {name.split(".")[0] for name in names} <= sys.stdlib_module_names


def test_a_stored_certificate_of_format_2_is_accepted():
    shares = []
    result = certify(STORED, TABLE, progress=shares.append)
    assert (result.valid, result.table_checked, result.rows) == (True, True, 36)
    assert result.lower_bound == result.disagreements
    assert shares == sorted(shares)
    assert 0 < shares[0] < 0.5 < shares[-1] <= 1
    assert certify(STORED, time_limit=0).valid is None


def test_line_ends_may_change(folder):
    for name in contents.TREE_FILES:
        (folder / name).write_bytes((folder / name).read_bytes().replace(b"\n", b"\r\n"))
    assert certify(folder).valid


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda lines: lines[:-1], "ends before every rule"),
        (lambda lines: [], "ends before every rule"),
        (lambda lines: ["close"], "line 1: it does not follow"),
        (lambda lines: [*lines, "close"], "has already ended"),
        (lambda lines: ["split 0", *lines], "out of range"),
        (lambda lines: ["split -1", *lines], "out of range"),
        (lambda lines: ["split " + "9" * 5000, *lines], "out of range"),
        (lambda lines: ["core 1 999", *lines], "out of range"),
        (lambda lines: ["core 1 1", "narrow", *lines], "not a negative and positives"),
        (lambda lines: ["core 1", *lines], "not a step"),
        (lambda lines: ["prune", *lines], "not a step"),
    ],
)
def test_a_changed_tree(folder, change, reason):
    edit_lines(folder / "proof.tree", change)
    assert refusal(folder).startswith("proof.tree: ")
    assert reason in refusal(folder)


def test_a_worse_rule_claimed_to_be_best(folder):
    sample = read_table(TABLE, Options(weight="count")).sample
    (folder / "rule.json").write_text('{"variables": [], "names": []}')
    edit_claim(folder, disagreements=sample.disagreements(()))
    assert refusal(folder).startswith("proof.tree: line")


def test_a_claim_about_larger_rules(folder):
    edit_claim(folder, max_size=None)
    assert refusal(folder).startswith("proof.tree: line")


def text(folder, name):
    return (folder / name).read_text()


def test_a_changed_name(folder):
    edit_json(folder / "rule.json", lambda stored: stored["names"].reverse())
    assert "does not name" in refusal(folder)
    rule = json.loads(text(folder, "rule.json"))
    names = [list(pair) for pair in zip(rule["variables"], rule["names"], strict=True)]
    edit_sample(folder, lambda stored: stored["names"].extend(names))
    assert "the sample is not that of" in refusal(folder, TABLE)


@pytest.mark.parametrize(
    "change",
    [
        {"labels": "2" * 36},
        {"labels": "é" * 36},
        {"weights": [1]},
        {"weights": [-1] * 36},
        {"weights": [True] * 36},
        {"chains": ["01"]},
        {"chains": [[2, [3] * 36]]},
        {"chains": [[0, [0] * 36]]},
        {"chains": [[2**40, [2**39] * 36]]},
        {"chains": [None]},
        {"names": [[10**6, "x"]]},
        {"names": ["x"]},
    ],
)
def test_a_malformed_sample(folder, change):
    edit_sample(folder, lambda stored: stored.update(change))
    assert refusal(folder).startswith("sample.json: ")


@pytest.mark.parametrize("name", contents.TREE_FILES)
def test_a_ruined_or_missing_file(folder, name):
    (folder / name).write_bytes(b"\xff\x00")
    assert name in refusal(folder)
    if name != "manifest.json":
        (folder / name).unlink()
        assert refusal(folder) == f"{name} is missing"


def test_a_tree_past_the_limit_is_neither_read_nor_written(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "MAX_BYTES", 2000)
    edit_lines(folder / "proof.tree", lambda lines: ["narrow"] * 300 + lines)
    with pytest.raises(DataError, match=r"proof\.tree is larger than the limit"):
        certify(folder)
    sample = noisy_sample(0, 300, [1] * 16)
    with pytest.raises(growing.NoTree, match="larger than the limit"):
        grow_tree(sample, minimize(sample).disagreements, None, "search", lambda: None)


@pytest.mark.parametrize(
    ("rows", "below", "counts"),
    [
        ("a,label\n1,1\n0,0\n", None, (0, 0)),
        ("label\n1\n0\n0\n", None, (2, 2)),
        ("a,label\n3,1\n5,0\n3,0\n", None, (1, 1)),
        ("a,b,label\n1,1,0\n1,0,1\n0,1,1\n0,0,0\n", 2, (2, 2)),
        ("a,b,label\n1,1,0\n1,0,1\n0,1,1\n0,0,0\n", 3, (2, 0)),
        ("a,label\n1,0\n", -5, (1, 0)),
    ],
)
@pytest.mark.parametrize("kernel", [native.kernel, None], ids=["kernel", "python"])
def test_edge_answers_are_certified(tmp_path, monkeypatch, kernel, rows, below, counts):
    monkeypatch.setattr(native, "kernel", kernel)
    table = table_of(tmp_path, rows)
    best = minimize(table.sample) if below is None else decide(table.sample, below)
    assert write_certificate(tmp_path, table, best, None, proof="tree") == 2
    result = certify(tmp_path, tmp_path / "table.csv")
    assert (result.valid, result.disagreements, result.lower_bound) == (True, *counts)


@pytest.mark.parametrize("proof", ["drat", "tree"])
@pytest.mark.parametrize(
    ("options", "count"),
    [
        ({"weight": "w"}, "3 units of cost, each worth 1/2"),
        ({"cost": "2.5:2", "ignore": ["w"]}, "4 units of cost, each worth 1/2"),
    ],
)
def test_a_cost_is_not_called_a_count_of_rows(tmp_path, proof, options, count):
    table = table_of(tmp_path, "a,w,label\n1,2,1\n1,1.5,0\n0,1,0\n", **options)
    write_certificate(tmp_path, table, minimize(table.sample), None, proof=proof)
    assert certify(tmp_path, tmp_path / "table.csv").reason == (
        f"the rule has {count}, and no rule has fewer"
    )
    edit_json(tmp_path / "manifest.json", lambda stored: stored["table"].update(unit=[1, 4]))
    assert "the unit of cost is not that of" in refusal(tmp_path, tmp_path / "table.csv")
    edit_json(tmp_path / "manifest.json", lambda stored: stored["table"].update(unit=[1, 0]))
    assert "the unit is not" in refusal(tmp_path)


def test_a_wrong_answer_gets_no_tree(tmp_path):
    table, wrong = table_of(tmp_path, "a,label\n1,1\n0,0\n"), Optimum((), 1, 1, "search", False)
    with pytest.raises(NoCertificate, match="found a better rule"):
        write_certificate(tmp_path / "c", table, wrong, None, proof="tree")
    assert not (tmp_path / "c").exists()


def test_the_option_chooses_the_format(cli, tmp_path, monkeypatch):
    loans = [ROOT / "examples" / "loans.csv", "--label=repaid", "--ignore=id", "--json"]

    def written(name, *options):
        told = cli("solve", *loans, "--certificate", tmp_path / name, *options).json["certificate"]
        assert cli("certify", tmp_path / name, "--table", loans[0]).status == 0
        assert told["format"] == json.loads(text(tmp_path / name, "manifest.json"))["format"]
        return told["format"]

    assert [written("a"), written("b", "--proof=drat"), written("c", "--proof=tree")] == [1, 1, 2]
    monkeypatch.setattr(contents, "MAX_ROWS", 50)
    assert written("d") == 2
    assert cli("solve", *loans, "--proof=tree").status == 2


@pytest.mark.slow
def test_the_33_public_optima_are_certified(shared_data, tmp_path):
    lines = (shared_data / "tables" / "optima.jsonl").read_text().splitlines()
    for index, known in enumerate(map(json.loads, lines)):
        path = shared_data / "tables" / known["file"]
        table = read_table(path, Options(label=known["label"], positive=known["positive"]))
        write_certificate(tmp_path / str(index), table, minimize(table.sample), None, proof="tree")
        assert certify(tmp_path / str(index)).lower_bound == known["optimum"]
