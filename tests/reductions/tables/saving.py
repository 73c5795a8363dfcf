"""The ways in which people and spreadsheets save one table. Each maps its rows to text."""

import csv
import io


def written(rows, delimiter=",", **style):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **{"lineterminator": "\n", **style}).writerows(rows)
    return text.getvalue()


def joined(rows, separator):
    return "".join(separator.join(row) + "\n" for row in rows)


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def with_decimal_comma(cell):
    return cell.replace(".", ",") if cell.lstrip("-").replace(".", "").isdigit() else cell


def with_point_zero(cell):
    return f"{cell}.0" if cell.lstrip("-").isdigit() else cell


def padded_title(rows):
    blank = [""] * len(rows[0])
    return [["Survey results", *blank[1:]], blank, *rows]


def with_empty_rows(rows):
    blank = [""] * len(rows[0])
    return [[], *rows[:2], blank, ["  "], *rows[2:], blank, blank, []]


def in_blanks(rows, separator):
    return joined(each_cell(rows, lambda cell: f'"{cell}"' if " " in cell else cell), separator)


WAYS = {
    "semicolons": lambda rows: written(rows, ";"),
    "tabs": lambda rows: written(rows, "\t"),
    "blanks": lambda rows: in_blanks(rows, " "),
    "aligned-blanks": lambda rows: " " + in_blanks(rows, " \t  ").replace("\n", "  \n "),
    "blanks-decimal-comma": lambda rows: in_blanks(each_cell(rows, with_decimal_comma), " "),
    "blanks-title": lambda rows: "Survey results, spring term\n\n" + in_blanks(rows, " "),
    "quoted": lambda rows: written(rows, quoting=csv.QUOTE_ALL),
    "quoted-padded": lambda rows: joined(each_cell(rows, '"{}"'.format), " , "),
    "padded": lambda rows: joined(each_cell(rows, " {}\xa0".format), ", "),
    "comma-tab": lambda rows: joined(rows, ",\t"),
    "bom-crlf": lambda rows: "\ufeff" + written(rows, lineterminator="\r\n"),
    "bom-quoted": lambda rows: "\ufeff" + written(rows, ";", quoting=csv.QUOTE_ALL),
    "cr": lambda rows: written(rows, lineterminator="\r"),
    "no-last-newline": lambda rows: written(rows).rstrip("\n"),
    "title": lambda rows: "Survey results\n" + written(rows),
    "title-with-comma": lambda rows: "Survey results, spring\n\n" + written(rows, ";"),
    "title-quoted": lambda rows: '"Survey, of\nthe spring"\n' + written(rows),
    "title-padded": lambda rows: written(padded_title(rows), ";"),
    "comments": lambda rows: "# From the survey, 2024\n# version 2\n" + written(rows),
    "sep-line": lambda rows: "sep=;\r\n" + written(rows, ";"),
    "sep-line-pipe": lambda rows: "\ufeffsep=|\n" + written(rows, "|"),
    "empty-rows": lambda rows: written(with_empty_rows(rows)),
    "empty-columns": lambda rows: written([[*row, "", ""] for row in rows]),
    "first-row-ends-in-separator": lambda rows: written([[*rows[0], ""], *rows[1:]]),
    "later-rows-end-in-separator": lambda rows: written([rows[0], *([*r, ""] for r in rows[1:])]),
    "starts-at-b3": lambda rows: written([["", *row] for row in padded_title(rows)]),
    "decimal-comma": lambda rows: written(each_cell(rows, with_decimal_comma), ";"),
    "decimal-comma-quoted": lambda rows: written(each_cell(rows, with_decimal_comma)),
    "point-zero": lambda rows: written(each_cell(rows, with_point_zero)),
}

WAYS_WITH_HEADER = {
    "index": lambda rows: written([["", *rows[0]], *([i, *r] for i, r in enumerate(rows[1:]))]),
    "r-row-names": lambda rows: written([rows[0], *([i, *r] for i, r in enumerate(rows[1:], 1))]),
    "metadata": lambda rows: written([["Exported", "2024-03-01"], ["Rows", "12"], [], *rows]),
    "groups-row": lambda rows: written([["Inputs", *[""] * (len(rows[0]) - 2), "Output"], *rows]),
    "title-of-as-many-words": lambda rows: in_blanks(
        [[f"word{j}" for j in range(len(rows[0]))], *rows], " "
    ),
}
