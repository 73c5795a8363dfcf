"""Building samples, and counting on them."""

import numpy as np
import pytest
from hypothesis import given, settings

from reductions import DataError, Sample, native
from reductions.bitsets import from_flags, members, to_flags
from reductions.columns import Chain
from tests.reductions.engines.support import bits, cases

LAYOUTS = {
    "rows": np.ascontiguousarray,
    "columns": np.asfortranarray,
    "reversed": lambda cells: cells[::-1, ::-1].copy()[::-1, ::-1],
    "spaced": lambda cells: cells.repeat(2, axis=0).repeat(3, axis=1)[::2, ::3],
    "lists": np.ndarray.tolist,
}


@pytest.fixture(params=["as installed", "without the kernel"])
def either_packer(request, monkeypatch):
    if request.param == "without the kernel":
        monkeypatch.setattr(native, "kernel", None)


@settings(max_examples=40)
@given(cases(heaviest=10**30))
def test_counts_and_zeros_match_the_cells(case):
    sample = case.sample
    assert all(sample.disagreements(rule) == case.count(rule) for rule in case.rules())
    implied = {
        start + level for start, chain in sample.chains.items() for level in range(1, chain.length)
    }
    for row, zeros in zip(case.cells, sample.zeros(), strict=True):
        expected = [
            j for j, cell in enumerate(row) if not cell and (j not in implied or row[j - 1])
        ]
        assert list(zeros) == expected


@pytest.mark.parametrize("shape", [(0, 3), (3, 0), (1, 1), (65, 9), (520, 2), (9, 520)])
def test_array_layouts_and_types_give_the_same_sample(shape, either_packer):
    rng = np.random.default_rng(0)
    cells, labels = rng.integers(2, size=shape), rng.integers(2, size=shape[0])
    columns = [bits(column) for column in cells.T.tolist()]
    for dtype in bool, "i1", "u2", "i4", "i8", ">i4", "f2", "f4", "f8", object:
        for name, layout in LAYOUTS.items():
            if name == "lists" and not shape[0]:
                continue
            sample = Sample.from_arrays(layout(cells.astype(dtype)), labels.astype(dtype))
            assert (sample.rows, sample.variables, sample.labels) == (*shape, bits(labels))
            assert list(map(sample.cells.column, range(shape[1]))) == columns


@pytest.mark.parametrize(
    "stray", [np.uint8(2), np.int8(-1), np.int64(257), np.float32(0.5), np.nan, -1.0, 2.0]
)
def test_array_layouts_all_name_a_stray_cell(stray):
    cells = np.ones((70, 40), dtype=type(stray))
    cells[66, 37] = stray
    for layout in LAYOUTS.values():
        with pytest.raises(DataError, match=r"X\[66\]\[37\] is"):
            Sample.from_arrays(layout(cells), [1] * 70)


def test_a_data_frame_is_read_by_rows():
    pandas = pytest.importorskip("pandas", reason="needs the dev extra")
    frame = pandas.DataFrame({"a": [True, False], "b": [0, 1], "y": [1, 0]}, index=[7, 3])
    sample = Sample.from_arrays(frame[["a", "b"]], frame["y"], frame["b"] + 1)
    assert (sample.column(0), sample.column(1), sample.labels, sample.weights) == (1, 2, 1, (1, 2))


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Sample.from_arrays([[0, 1], [1]], [0, 1]), r"X\[1\] has 1 values"),
        (lambda: Sample.from_arrays([["1"]], [0]), r"X\[0\]\[0\] is '1'"),
        (lambda: Sample.from_arrays([0, 1], [0, 1]), r"X\[0\] is 0"),
        (lambda: Sample.from_arrays(np.zeros((1, 2, 2)), [0]), r"X\[0\]\[0\] is"),
        (lambda: Sample.from_arrays(None, []), "X is None"),
        (lambda: Sample.from_arrays([[0]], [0, 1]), "y has 2 labels for 1 rows"),
        (lambda: Sample.from_arrays([[0]], np.array([-1])), r"y\[0\] is -1"),
        (lambda: Sample.from_arrays([[0]], [0], [0.5]), r"weights\[0\] is 0.5"),
        (lambda: Sample.from_arrays([[0]], [0], [-1]), r"weights\[0\] is -1"),
        (lambda: Sample.from_arrays([[0]], [0], [1, 1]), "2 weights for 1 rows"),
        (lambda: Sample.from_columns([0b100], 0, 2), r"columns\[0\] must be"),
        (lambda: Sample.from_columns([Chain([0], 1)], 0, 2), "1 ranks for 2 rows"),
        (lambda: Chain([3], 2), "from 0 to its length"),
        (lambda: Sample.from_zeros(2, [[2]], [0]), "no variable 2"),
        (lambda: Sample.from_arrays([[0]], [0]).disagreements([-1]), "no variable -1"),
    ],
)
def test_bad_input_is_named(build, message):
    with pytest.raises(DataError, match=message):
        build()


def test_bitsets_convert_both_ways():
    assert from_flags(b"\1\0\1\0") == 0b101
    assert to_flags(0b101, 4) == b"\1\0\1\0"
    assert list(members(0b101)) == [0, 2]
    assert (from_flags(b""), to_flags(0, 0), list(members(0))) == (0, b"", [])
