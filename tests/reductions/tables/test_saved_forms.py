"""However a table is saved, it gives the sample that its cells define."""

import csv
import random

import pytest

from reductions import solve_table
from reductions.bitsets import to_flags
from reductions.tables import text
from tests.reductions.tables.saving import WAYS, WAYS_WITH_HEADER, written

POOLS = {
    "boolean": [["1", "0"], ["yes", "no", "?"], ["TRUE", "False"], ["1", "-1"]],
    "numeric": [["2", "3.5", "-1.25", "10", "NA"], ["7", "8", "1200"]],
    "categorical": [["red", "dark green", "blue", "?"], ["a", "b"]],
}
TRUE = ("1", "yes", "TRUE")


def random_table(seed):
    """Rows, and each variable's flags by the definitions. Every cell's value comes twice."""
    rng = random.Random(seed)
    height = rng.randint(6, 12)
    columns, variables = [], []
    for _ in range(rng.randint(2, 5)):
        kind = rng.choice(list(POOLS))
        pool = rng.choice(POOLS[kind])
        cells = 2 * rng.sample(pool + rng.choices(pool, k=height - len(pool)), height)
        present = set(pool) - {"?", "NA"}
        if kind == "boolean":
            tests = [lambda cell: cell in TRUE]
        elif kind == "categorical":
            tests = [value.__eq__ for value in sorted(present)]
        else:
            cuts = sorted(map(float, present))
            tests = [lambda cell, v=v: float(cell) >= v for v in cuts]
            tests += [lambda cell, v=v: float(cell) <= v for v in reversed(cuts)]
        variables += [bytes(cell in present and test(cell) for cell in cells) for test in tests]
        columns.append(cells)
    labels = 2 * rng.choices(rng.choice([["1", "0"], ["yes", "no"]]), k=height)
    rows = [list(row) for row in zip(*columns, labels, strict=True)]
    return rows, variables, bytes(label in TRUE for label in labels)


def flags(sample):
    columns = [to_flags(sample.column(j), sample.rows) for j in range(sample.variables)]
    return columns, to_flags(sample.labels, sample.rows)


@pytest.mark.parametrize("way", [*WAYS, *WAYS_WITH_HEADER])
def test_a_table_with_a_header(read, way):
    for seed in range(12):
        rows, variables, labels = random_table(seed)
        names = [f"item {j}" for j in range(1, len(rows[0]))]
        table = read((WAYS | WAYS_WITH_HEADER)[way]([[*names, "Class"], *rows]))
        assert flags(table.sample) == (variables, labels)
        assert table.reading.names == (*names, "Class")


@pytest.mark.parametrize("way", WAYS)
def test_a_table_without_a_header(read, way):
    for seed in range(12):
        rows, variables, labels = random_table(seed)
        assert flags(read(WAYS[way](rows), label="last").sample) == (variables, labels)


@pytest.mark.parametrize("size", [1, 7, 64])
def test_blocks_may_end_anywhere(read, monkeypatch, size):
    rows = [["a", "note", "label"]]
    rows += [[str(i % 2), "é\r\n1,0,1" if i % 50 == 9 else "x", str(i % 3 % 2)] for i in range(400)]
    content = written(rows, lineterminator="\r\n")
    whole = read(content)
    monkeypatch.setattr(text, "BLOCK_BYTES", size)
    pieces = read(content)
    assert flags(pieces.sample) == flags(whole.sample)
    assert pieces.sample.rows == 400
    assert pieces.names() == ["a", "note = x", "note = é\n1,0,1"]


RAW = [
    ("tic-tac-toe.data", {"label": "last", "positive": "positive"}, 332),
    ("tic-tac-toe.data", {"label": "last", "positive": "negative"}, 282),
    ("agaricus-lepiota.data", {"label": "first", "positive": "e"}, 920),
    ("agaricus-lepiota.data", {"label": "first", "positive": "p"}, 1688),
    ("agaricus-lepiota.data", {"label": "first", "positive": "p", "negations": True}, 888),
    ("house-votes-84.data", {"label": "first", "positive": "democrat"}, 58),
    ("house-votes-84.data", {"label": "first", "positive": "democrat", "negations": True}, 24),
    ("breast-cancer-wisconsin.data", {"ignore": "id", "positive": 4}, 35),
    ("breast-cancer-wisconsin.data", {"ignore": "id", "positive": 2}, 24),
]


@pytest.mark.parametrize(("file", "options", "minimum"), RAW)
def test_public_files_give_their_minima(shared_data, file, options, minimum):
    solution = solve_table(shared_data / "raw" / file, **options)
    assert (solution.disagreements, solution.optimal) == (minimum, True)


@pytest.mark.parametrize(("file", "options"), [RAW[i][:2] for i in (1, 4, 6, 7)])
def test_public_files_saved_in_each_way(shared_data, read, file, options):
    content = (shared_data / "raw" / file).read_text()
    rows = [[cell.strip() for cell in row] for row in csv.reader(content.splitlines()) if row]
    rows = rows[:: 1 + len(rows) // 1000]
    clean = read(written(rows), **options)
    for way, save in (WAYS | WAYS_WITH_HEADER if clean.reading.header else WAYS).items():
        assert flags(read(save(rows), **options).sample) == flags(clean.sample), way
