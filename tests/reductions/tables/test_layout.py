"""The header, the label column, and files that are refused."""

import pytest

from reductions import DataError
from reductions.tables import limits, text
from reductions.tables.rows import read_rows


@pytest.mark.parametrize(
    ("content", "options", "header"),
    [
        ("1,0\n0,1\n", {"label": "last"}, False),
        ("red,?,y\nRed,3,n\nblue,4,y\n", {"label": "last"}, False),
        ("a,b\n1,0\n", {"label": "last"}, True),
        ("2023,2024,Class\n1,0,1\n", {}, True),
        ("2023,2024,class\n1,0,1\n", {"label": "last"}, True),
        ("2023,sold\n1,0\n", {"label": "SOLD"}, True),
        ("a,b,y\n1,0,y\n0,1,n\n", {}, True),
        ("size,1,b\n5,1,0\n6,0,1\n", {"label": "1"}, True),
        ("Ann,1\nBo,0\n", {"label": "last", "header": False}, False),
        ("7,8\n1,0\n", {"label": "8", "header": True}, True),
    ],
)
def test_whether_the_first_row_is_a_header(read, content, options, header):
    reading = read(content, **options).reading
    assert (reading.header, reading.rows) == (header, content.count("\n") - header)


@pytest.mark.parametrize(
    ("header", "label", "chosen"),
    [
        ("a,TARGET,y", None, "TARGET"),
        ("y,a,Sign", None, "Sign"),
        ("last,a,b", "last", "last"),
        ("a,b,c", "2", "b"),
        ("a,b,1", "1", "1"),
        ("a,A,b", "A", "A"),
    ],
)
def test_which_column_is_the_label(read, header, label, chosen):
    assert read(f"{header}\n1,0,1\n0,1,0\n", label=label).reading.label == chosen


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "the file is empty"),
        ("\ufeff\n,,\n \n", {}, "the file is empty"),
        ("a,label\n", {}, "line 1: there are no rows below the header"),
        ("a,b,label\n1,0,1\n1,0\n", {}, "line 3: the row has 2 cells, but line 1 has 3"),
        ("a,b,label\n1,0,1\n\n1,0,1,1\n", {}, "line 4: the row has 4 cells"),
        ("a,label\n1,0,1\n0,0,1\n1,1,0\n", {}, "line 2: the row has 3 cells"),
        ("a,b,c,label\n1,0,1\n0,0,1\n1,1,0\n", {}, "line 2: the row has 3 cells"),
        ("1,0\n1,0,1\n0,0,1\n1,1,0\n", {"label": "last"}, "line 2: the row has 3 cells"),
        ("u 1\nu v 1\nu v 0\nu w 0\n", {"label": "last"}, "line 2: the row has 3 cells"),
        ("1,0,\n0,1,1\n1,1\n", {"label": "first"}, "line 3: the row has 2 cells"),
        ("label,a,b\n1,x,u\n0,Lee, Jo,\n", {}, "line 3: the row has 4 cells"),
        ('label,a\n1,"x\ny"\n0\n', {}, "line 4: the row has 1 cell,"),
        ('label,a\n1,"x\n0,y\n1,z\n', {}, "line 2: a quote is not closed"),
        ('label,a\n1,"x\n0,"y\n1,z\n', {}, "line 2: a quote is not closed"),
        (f"label,a\n1,{'x' * 200_000}\n", {}, "line 2: a cell is longer than 131,072"),
        ("a,b, a ,label\n1,0,1,1\n", {}, "line 1: the column name 'a' is repeated"),
        ("a,label\nu,p\na,label\nv,q\n", {"header": True}, "line 3: the header is repeated"),
        ("Ann,3,1\nBo,4,0\n", {"label": "last"}, "line 1: cannot tell .* --header or --no-header"),
        ("Ann,3,y\nBo,4,y\nCy,5,n\n", {}, "line 1: cannot tell"),
        ("a,b\n1,0\n", {}, "no column is called label.* --label"),
        ("y,b\n1,0\n", {}, "no column is called label"),
        ("1,0\n0,1\n", {}, "no header that names the label"),
        ("class,Label\n1,0\n", {}, "each of 'class', 'Label' could be the label"),
        ("a,b\n1,0\n", {"label": "c"}, "--label 'c' is not one of the 2 columns"),
        ("a,b\n1,0\n", {"label": "0"}, "--label '0' is not one"),
        ("a,label\n1,0\n", {"ignore": ["c"]}, "--ignore 'c' is not one"),
        ("a,b\n1,0\n", {"label": "a", "weight": "first"}, "--label and --weight both name"),
        (b"a,label\r\n1,0\r\n\xe9,1\r\n", {}, "line 3: the byte 0xe9 is not utf-8.* --encoding"),
        (b"a,label\n1,0\n1\x00,1\n", {}, "line 3: a NUL byte"),
        (b"PK\x03\x04\x14\x00\x00\xff", {}, "line 1: .* looks binary"),
        ("a,label\n1,0\n".encode("utf-16"), {}, "line 1: .* --encoding"),
        ("a,label\n1,0\n", {"encoding": "utf-16"}, "line 1: .* --encoding"),
        ("a,label\n1,0\n", {"encoding": "hex"}, "'hex' is not a known encoding"),
        ("a,label\n1,0\n", {"separator": "||"}, "is neither one of comma"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_files_name_the_place_and_the_cause(read, content, options, message):
    with pytest.raises(DataError, match=message):
        read(content, **options)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_named_encoding(read, encoding):
    table = read("größe\tlabel\r\n1\t1\r\n0\t0\r\n".encode(encoding), encoding=encoding)
    assert table.names() == ["größe"]


@pytest.mark.parametrize(("line", "message"), [("1,0", "has 2 cells"), ("1,x,0", "'x' is not")])
def test_lines_are_counted_through_unparsed_blocks(read, monkeypatch, line, message):
    monkeypatch.setattr(text, "BLOCK_BYTES", 100)
    with pytest.raises(DataError, match=f"line 502.*{message}"):
        read("a,b,label\n" + "0,1,1\n" * 500 + f"{line}\n" + "1,0,0\n" * 100)


def test_an_unnamed_first_column_is_kept_unless_it_is_an_index(read):
    assert read(",label\nu,1\nu,0\nv,1\n").names() == ["x1 = u", "x1 = v"]
    assert read(",label\n1,1\n1,0\n0,1\n").names() == ["x1"]
    assert read("Unnamed: 0,a,label\n0,1,1\n1,0,0\n").names() == ["a"]
    assert read(",a,label\n0,1,1\n1,0,0\n0,1,1\n1,0,0\n2,1,1\n").names() == ["a"]


def test_a_first_row_with_an_empty_cell_is_no_title(read):
    content = "Ann,,1\nBo,y,0\n" + "Cy,y,1\n" * 200 + "Ann,n,0\nBo,n,0\n"
    assert read(content, label="last").reading.rows == 204


def test_a_title_does_not_turn_tabs_into_blanks(read):
    content = "Our spring survey\na\tb\tlabel\n" + "u\t1\t0\n" * 200 + "v w\t\t1\n"
    assert read(content).names() == ["a = u", "a = v w", "b"]


@pytest.mark.parametrize(
    ("content", "options", "rows", "names"),
    [
        ("label name\ny u\nn v\nn w\n", {}, 3, ["name = u", "name = v", "name = w"]),
        ("name ok\nu y\nv n\nw n\n", {"label": "ok"}, 3, ["name = u", "name = v", "name = w"]),
        ("Exported,today\n\na,label\n1,1\n0,0\n", {}, 2, ["a"]),
        ("From,us\nRows,6\n\na,b\n" + "1,1\n" * 6, {"label": "last"}, 6, ["a"]),
        ("a,b\n\nu,x\nv,y\n", {"label": "last", "positive": "x"}, 2, ["a = u", "a = v"]),
        ("Spring survey;\n1;u\n0;u\n", {"label": "first"}, 2, ["x2 = u"]),
        ("My log\n1,May 1,1\n0,May 1,0\n", {"label": "last"}, 2, ["x1", "x2 = May 1"]),
        ("2,5 1\n2,5 0\n", {"label": "last"}, 2, ["x1 >= 2.5", "x1 <= 2.5"]),
        ("1\t\t0\t1\n0\t1\t0\n1 1\t0\n0\t1\t1\n", {"label": "last"}, 4, ["x1", "x2"]),
    ],
)
def test_narrow_and_short_tables(read, content, options, rows, names):
    table = read(content, **options)
    assert (table.sample.rows, table.names()) == (rows, names)


def test_doubtful_rows_are_pointed_out(read):
    totals = read("shop,n,label\nu,2,1\nv,3,0\nTotal,5,1\n")
    assert "line 4 was read as data, though it starts with 'Total'" in totals.reading.warnings[0]
    units = read("kind,outcome\nname,word\n" + "u,good\nv,bad\n" * 3, label="last", positive="good")
    assert "line 2 was read as data, though it looks like a header" in units.reading.warnings[0]
    numbered = read("0,1,2\n1,1,2\n", label="last", positive="2")
    assert "add --header" in numbered.reading.warnings[0]


def test_too_many_variables_are_refused_by_column(read, monkeypatch):
    content = "name,size,label\n" + "".join(f"n{i},{i},{i % 2}\n" for i in range(300))
    monkeypatch.setattr(limits, "MAX_VARIABLES", 500)
    with pytest.raises(DataError, match=r"'size' counts for 600 .* --bins, .* --ignore"):
        read(content)
    assert read(content, bins=5).sample.variables == 310
    monkeypatch.setattr(limits, "MAX_SIZE", 50_000)
    with pytest.raises(DataError, match=r"300 rows times .* 'name' counts for 300 .* --ignore"):
        read(content, bins=5)


def test_rows_for_other_readers(saved):
    rows = read_rows(saved("Rules\n\n a ; b ; c\n1;0; 1\n\n0;1;1\n"))
    assert list(rows) == [(3, ["a", "b", "c"]), (4, ["1", "0", "1"]), (6, ["0", "1", "1"])]


BODY = "u,2,1\nv,3,0\nu,4,1\nv,6,0\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"shop,n,label\n{BODY}Total,15,\n", "line 6: this is a row of totals"),
        (f"shop,n,label\n{BODY}Grand Total:,15,2\n", "line 6: this is a row of totals"),
        (f"shop,n,label\n{BODY}Total,15\n", "line 6: this is a row of totals"),
        (f"shop,n,label\n{BODY}Summe,15,\n", "line 6: this is a row of totals, as its 'n' shows"),
        (f"shop,n,label\nu,1,1\nSubtotal,1,\n{BODY}", "line 3: this is a row of totals"),
        (f"shop,n,label\n,kg,\n{BODY}", "line 2: this is a row of units"),
        (f"shop,n,label\nname,(kg),0/1\n{BODY}", "line 2: this is a row of units"),
        (f"shop,n,label\n-,%,-\n{BODY}", "line 2: this is a row of units"),
        (f"shop,n,label\n,kg\n{BODY}", "line 2: this is a row of units"),
        (f"```csv\nshop,n,label\n{BODY}```\n", "line 7: this is a Markdown code fence"),
        (f"shop,n,label\n{BODY}~~~,,\n", "line 6: this is a Markdown code fence"),
        ("| a | label |\n|---|:---:|\n| 1 | 0 |\n", "line 2: this is a Markdown table"),
        (f"shop,n,label\n{BODY}Source: our survey\n", "line 6: .* looks like a note"),
        (f"shop,n,label\nu,5,\n{BODY}", "line 2, column 'label': the label is missing"),
        (f"shop,n,label\ntotal,1,1\n{BODY}total,7,\n", "line 7, column 'label': the label is"),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_a_row_that_is_no_data_is_named_for_what_it_is(read, content, message):
    with pytest.raises(DataError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("title", "header", "separator", "label"),
    [
        ("Survey results, spring", "age,sold", ",", "last"),
        ("Sales, March 2024", "age,sold", ",", "2"),
        ("Survey results,second wave", "age,sold", ",", "last"),
        ("Exported,today", "age,y", ",", None),
        ("My data", "age y", " ", None),
        ("Spring survey", "age sold", " ", "last"),
        ("Exported by;Ann Lee", "age;sold", ";", "last"),
    ],
)
def test_a_title_as_wide_as_a_narrow_table(read, title, header, separator, label):
    rows = "".join(f"{age}{separator}{age % 2}\n" for age in range(20, 28))
    reading = read(f"{title}\n{header}\n{rows}", label=label).reading
    assert (reading.title_lines, reading.names[0], reading.rows) == (1, "age", 8)
