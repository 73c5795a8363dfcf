"""The variables that each kind of column offers, and the labels and weights."""

import pytest

from reductions import DataError
from reductions.bitsets import members
from tests.reductions.tables.saving import written


@pytest.fixture
def offered(read):
    """Each variable of a column `x`, with the rows that satisfy it."""

    def call(cells, separator=",", **options):
        table = read(written([["x", "label"], *([c, 1] for c in cells)], separator), **options)
        return {name: list(members(table.sample.column(j))) for j, name in enumerate(table.names())}

    return call


@pytest.mark.parametrize(
    "pair",
    [
        "1 0",
        "+ -",
        "+1 -1",
        "True FALSE",
        "T f",
        "YES no",
        "y N",
        "1.0 0.0",
        "1.000 0.000",
        "1,0 0,0",
    ],
)
def test_a_boolean_column_is_one_variable(offered, pair):
    cells = [*pair.split(), "?"]
    assert offered(cells) == {"x": [0]}
    assert offered(cells, negations=True) == {"x": [0], "not x": [1]}


@pytest.mark.parametrize("missing", ["", "?", "NA", "N/A", "NaN", "null", "n/a", "NULL"])
def test_a_missing_cell_satisfies_nothing(offered, missing):
    assert offered(["3", missing, "2"]) == {
        "x >= 2": [0, 2],
        "x >= 3": [0],
        "x <= 3": [0, 2],
        "x <= 2": [2],
    }
    assert offered(["u", missing]) == {"x = u": [0]}
    assert offered([missing]) == {}


def test_words_of_two_boolean_pairs_are_categories(offered):
    assert offered(["f", "n", "t"]) == {"x = f": [0], "x = n": [1], "x = t": [2]}


def test_sodium_is_not_missing(offered):
    assert offered(["N", "Na", "NA"]) == {"x = N": [0], "x = Na": [1]}


def test_categorical_overrides_the_kind(offered):
    assert offered(["2", "5more", "2"], categorical="x") == {"x = 2": [0, 2], "x = 5more": [1]}


def test_one_accented_word_is_one_category(offered):
    assert offered(["caf\xe9", "cafe\u0301"]) == {"x = caf\xe9": [0, 1]}


@pytest.mark.parametrize("count", [30, 256, 257, 700])
def test_many_categories(read, count):
    table = read("".join(f"v{i % count:03},1\n" for i in range(2 * count)), label="last")
    found = [list(members(table.sample.column(j))) for j in range(table.sample.variables)]
    assert found == [[i, i + count] for i in range(count)]


@pytest.mark.parametrize(
    ("cells", "separator", "options", "values"),
    [
        (["1e3", "1000.0", "−2", ".50", "-0.0"], ",", {}, "-2 0 0.5 1000"),
        (["1.234", "2.500"], ",", {}, "1.234 2.5"),
        (["1,234", "2,5"], ";", {}, "1.234 2.5"),
        (["1.234", "0.125"], ";", {}, "0.125 1.234"),
        (["1,234.5", "2,000", "7"], ",", {}, "7 1234.5 2000"),
        (["1.234,5", "2.000", "7"], ";", {}, "7 1234.5 2000"),
        (["1,234,567", "2,000"], ",", {}, "2000 1234567"),
        (["1\xa0234,5", "2 000"], ";", {}, "1234.5 2000"),
        (["1'234.5", "7"], ";", {}, "7 1234.5"),
        (["1,234", "7"], ",", {"decimal": "point"}, "7 1234"),
        (["1,234", "7"], ",", {"decimal": "comma"}, "1.234 7"),
        (["1.000", "0"], ";", {"decimal": "comma"}, "0 1000"),
        (["$1,200.50", "-$3", "?"], ",", {}, "-3 1200.5"),
        (["12,5 %", "7 %"], ";", {}, "7 12.5"),
        (["inf", "-Infinity", "1e999"], ",", {}, "-inf 1e+999 inf"),
        (["9007199254740993", "9007199254740992"], ",", {}, "9007199254740992 9007199254740993"),
    ],
)
def test_numbers_as_they_are_written(offered, cells, separator, options, values):
    names = [name for name in offered(cells, separator, **options) if ">=" in name]
    assert names == [f"x >= {value}" for value in values.split()]


def test_another_column_can_settle_the_decimal_mark(read):
    assert "a >= 1.234" in read("a;b;label\n1,234;0,5;1\n2,345;2;0\n").names()


@pytest.mark.parametrize(
    ("cells", "separator", "message"),
    [
        (["2", "3", "3x"], ",", "line 4, column 'x': '3x' is not a number.* --categorical"),
        (["1", "0", "yes"], ",", "line 4, column 'x': 'yes' is not a number"),
        (["-", "-", "-", "2", "3"], ",", "line 2, column 'x': '-' is not a number"),
        (["$2", "3"], ",", r"line 2, column 'x': '\$2' is not a number"),
        (["7", "1,234"], ",", "line 3, column 'x': '1,234' can be read in two ways.* --decimal"),
        (["7", "1.234"], ";", "'1.234' can be read in two ways"),
        (["2,5", "1.234"], ";", "'1.234' can be read in two ways"),
        (["1,000", "0"], ",", "'1,000' can be read in two ways"),
        (["1,234", "1.234"], ",", "can be read in two ways"),
        (["2,5", "2.75"], ";", "line 3, column 'x': '2.75' has another decimal mark than '2,5'"),
    ],
)
def test_a_column_is_never_retyped_silently(offered, cells, separator, message):
    with pytest.raises(DataError, match=message):
        offered(cells, separator)


@pytest.mark.parametrize(
    ("cells", "warning"),
    [
        (["2 kg", "3 kg", "4 kg"], "'2 kg' is not a number, so the column is read as categories"),
        (["u", "v", "w", "4"], "'u' is not a number"),
        (["red", "Red"], "line 3, column 'x': 'Red' is read as another category than 'red'"),
    ],
)
def test_doubtful_categories_come_with_a_warning(read, cells, warning):
    (found,) = read(written([["x", "label"], *([cell, 1] for cell in cells)])).reading.warnings
    assert warning in found


def test_bins_part_the_rows_evenly(offered):
    variables = offered([*range(1, 101), "?"], bins=3)
    assert list(variables)[:3] == ["x >= 25", "x >= 50", "x >= 75"]
    assert variables["x <= 25"] == list(range(25))
    assert len(variables) == 6


def test_bins_are_not_lost_on_a_common_value(offered):
    assert len(offered([0] * 90 + list(range(1, 11)), bins=3)) == 6
    assert len(offered(list(range(10)) + [10] * 90, bins=3)) == 6


@pytest.mark.parametrize(
    ("cells", "positive", "rows"),
    [
        (["Yes", "NO", "yes"], None, [0, 2]),
        (["1.0", "0.0", "1"], None, [0, 2]),
        (["1.0", "0.0", "1"], "0", [1]),
        (["1.000", "-1.000"], None, [0]),
        (["-1", "-1"], None, []),
        (["Spam", "ham", "SPAM", "eggs"], "spam", [0, 2]),
    ],
)
def test_labels(read, cells, positive, rows):
    table = read(written([["label"], *([cell] for cell in cells)]), positive=positive)
    assert list(members(table.sample.labels)) == rows


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("a,label\n1,1\n0,\n", {}, "line 3, column 'label': the label is missing"),
        ("a,label\n1,u\n0,NA\n", {"positive": "u"}, "line 3, column 'label': the label is missing"),
        ("a,label\n1,yse\n0,no\n1,no\n", {}, "line 2, column 'label': 'yse' .* --positive"),
        ("a,label\n1,u\n0,v\n", {"positive": "w"}, "no row has the label 'w'.* has 'u', 'v'"),
        *(
            (f"w,label\n2,1\n{weight},0\n", {"weight": "w"}, "line 3, column 'w'")
            for weight in ("-1", "1e-999", "many", "?", "inf", "1e9999")
        ),
    ],
)
def test_bad_labels_and_weights(read, content, options, message):
    with pytest.raises(DataError, match=message):
        read(content, **options)


def test_weights_are_not_variables(read):
    sample = read("w,a,label\n2.0,1,1\n0,0,0\n1e3,1,0\n", weight="w").sample
    assert (sample.weights, sample.variables) == ((2, 0, 1000), 1)


def test_all_conditions(offered):
    assert offered(["y", "n", "?"], conditions="all") == {
        "x": [0],
        "not x": [1],
        "x is missing": [2],
        "x is not missing": [0, 1],
    }
    words = offered(["u", "v", "w", ""], conditions="all")
    assert (words["x = u"], words["x != u"], len(words)) == ([0], [1, 2], 8)
    assert offered(["3", "2"], conditions="all") == {"x >= 3": [0], "x <= 2": [1]}


@pytest.mark.parametrize(
    ("cells", "dated"),
    [
        (["2024-01-10", "2023-12-31"], True),
        (["2024-01-10T08:00:00Z", "2024-01-09T23:00:00Z"], True),
        (["2024-01-10 08:00", "2024-01-10"], True),
        (["2024-01-10T08:00+09:00", "2024-01-10T07:00+00:00"], False),
        (["2024-02-30", "2024-01-01"], False),
        (["10/01/2024", "09/01/2024"], False),
    ],
)
def test_thresholds_on_iso_dates(offered, cells, dated):
    variables = offered(cells, conditions="all")
    assert variables.get(f"x >= {cells[0]}") == ([0] if dated else None)
    assert variables[f"x = {cells[0]}"] == [0]


def test_other_spellings_of_a_missing_cell(offered, read):
    assert offered(["NA", "EU", ""], missing="") == {"x = EU": [1], "x = NA": [0]}
    assert offered(["-", "2", "n.a."], missing=["-", "n.a."]) == {"x >= 2": [1], "x <= 2": [1]}
    assert read("a,b,label\nNA,1,1\n,2,0\nu,3,0\n").reading.missing == {"a": 2, "b": 0}
    assert read("a,label\n1,NA\n0,EU\n", missing="", positive="NA").sample.labels == 1


@pytest.mark.parametrize(
    ("name", "cell", "warned"),
    [
        ("key", "7590-VH{}", True),
        ("who", "Ann {}", True),
        ("customerID", "{}", True),
        ("row_id", "{}", True),
        ("acid", "{}", False),
    ],
)
def test_an_id_column_is_pointed_out(read, name, cell, warned):
    content = f"{name},label\n" + "".join(f"{cell.format(n)},{n % 2}\n" for n in range(30))
    assert ["--ignore" in text for text in read(content).reading.warnings] == [True] * warned
