"""Frames, arrays and files that are not plain text give what the text gives."""

import bz2
import gzip
import lzma
import sys
from datetime import date, datetime

import numpy as np
import pytest

from reductions import DataError, solve_table
from reductions.tables.options import Options
from reductions.tables.table import read_table

COLUMNS = {
    "dose": [1.234, 2.5, None, 1.234, -0.0],
    "count": [9007199254740993, 9007199254740992, 3, 3, 3],
    "town": ["São Paulo", None, "a, b", "São Paulo", "O'Hara"],
    "day": [date(2024, 1, n) for n in (9, 10, 11, 9, 30)],
    "flag": [True, False, True, False, False],
    "y": [1, 0, 1, 1, 0],
}
TEXT = """dose,count,town,day,flag,y
1.234,9007199254740993,São Paulo,2024-01-09,True,1
2.5,9007199254740992,,2024-01-10,False,0
,3,"a, b",2024-01-11,True,1
1.234,3,São Paulo,2024-01-09,False,1
0,3,O'Hara,2024-01-30,False,0
"""


def contents(source, **options):
    table = read_table(source, Options(conditions="all", **options))
    return table.names(), table.sample.zeros(), table.sample.labels, table.reading.missing


def need(library):
    return pytest.importorskip(library, reason="needs the dev extra")


@pytest.mark.parametrize(
    "maker", ["pandas.DataFrame", "polars.DataFrame", "polars.LazyFrame", "pyarrow.table"]
)
def test_frames(saved, maker):
    library, name = maker.split(".")
    frame = getattr(need(library), name)(COLUMNS)
    assert contents(frame) == contents(frame, decimal="comma") == contents(saved(TEXT))
    assert contents(frame, categorical="dose") == contents(saved(TEXT), categorical="dose")


def test_pandas_own_types_for_gaps(saved):
    frame = need("pandas").DataFrame(COLUMNS).convert_dtypes().astype({"town": "category"})
    assert contents(frame) == contents(saved(TEXT))
    with pytest.raises(DataError, match="the column name 'y' is repeated"):
        contents(frame[["y", "y"]])


def test_arrays():
    cells = np.array([[0.5, 1], [np.nan, 0], [2.5, 0], [0.25, 1]])
    best = solve_table(cells, label="last")
    assert (best.rule, best.predict(cells)) == (("x1 <= 0.5",), [True, False, False, True])
    masked = np.ma.masked_equal([[5, 1], [-1, 0], [7, 0], [2, 1]], -1)
    assert solve_table(masked, label=2).rule == ("x1 <= 5",)
    records = np.array([(1.5, "u", 1), (1.5, "v", 0)], dtype="f8, U1, i1")
    assert solve_table(records, label="f2").rule == ("f1 = u",)


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("XZ", lzma)])
def test_compressed_text(saved, suffix, module):
    packed = module.compress(TEXT.encode())
    assert contents(saved(packed, f"t.csv.{suffix}")) == contents(saved(TEXT))
    with pytest.raises(DataError, match="cannot be read"):
        contents(saved(packed[:-20], f"cut.csv.{suffix}"))
    with pytest.raises(DataError, match=r"if it is compressed.* \.gz"):
        contents(saved(packed))


def test_parquet(saved, tmp_path):
    need("pyarrow")
    need("pandas").DataFrame(COLUMNS, index=list("abcde")).to_parquet(tmp_path / "t.parquet")
    assert contents(tmp_path / "t.parquet") == contents(saved(TEXT))


def test_a_workbook_with_a_title_and_two_sheets(saved, tmp_path):
    book, path = need("openpyxl").Workbook(), tmp_path / "t.xlsx"
    for row in (["Spring trial"], [], list(COLUMNS), *zip(*COLUMNS.values(), strict=True)):
        book.active.append(row)
    other = book.create_sheet("late")
    for row in (["at", "y"], [datetime(2024, 1, 1, 9), 1], [datetime(2024, 1, 2), "?"]):
        other.append(row)
    book.save(path)
    # A workbook holds only 15 digits.
    assert contents(path, ignore="count") == contents(saved(TEXT), ignore="count")
    assert "Choose one with --sheet" in solve_table(path).reading.warnings[0]
    with pytest.raises(DataError, match="row 3, column 'y': the label is missing"):
        contents(path, sheet="late")
    with pytest.raises(DataError, match="no sheet 'early' among 'Sheet', 'late'"):
        contents(path, sheet="early")


ARFF = """% A comment
@RELATION trial
@attribute\t'the dose' numeric
@attribute ward {1,2,3}
@attribute town string
@attribute day date "yyyy-MM-dd"
@attribute n INTEGER
@attribute cured {yes,no}

@data
1.234,3,'São Paulo',2024-01-09,1.5,yes
?,1,'a, b',2024-01-10,2,no
{0 2.5, 1 2, 2 u, 3 2024-01-11, 5 no}
"""


def test_arff(saved):
    text = "the dose,ward,town,day,n,cured\n1.234,3,São Paulo,2024-01-09,1.5,yes\n"
    text += '?,1,"a, b",2024-01-10,2,no\n2.5,2,u,2024-01-11,0,no\n'
    expected = contents(saved(text), label="cured", categorical="ward")
    assert contents(saved("\ufeff" + ARFF.replace("\n", "\r\n"), "t.arff")) == expected
    assert contents(saved(gzip.compress(ARFF.encode()), "t.arff.gz")) == expected


@pytest.mark.parametrize(
    ("name", "module", "kind", "extra"),
    [
        ("t.xlsx", "openpyxl", "a workbook", "excel"),
        ("t.parquet", "pyarrow.parquet", "Parquet", "parquet"),
        ("t.arff", "arff", "ARFF", None),
    ],
)
def test_a_damaged_file_and_a_missing_extra(saved, monkeypatch, name, module, kind, extra):
    need(module)
    with pytest.raises(DataError, match=f"cannot be read as {kind}"):
        contents(saved(TEXT, name))
    if extra:
        monkeypatch.setitem(sys.modules, module, None)
        with pytest.raises(DataError, match=rf"pip install 'noisypac\[{extra}\]'"):
            contents(saved(TEXT, name))
