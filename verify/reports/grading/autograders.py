"""Grades as the files that autograders read: Gradescope's JSON, and JUnit's XML.

A submission gets all of its points or none. One that is undecided gets no score at all.
"""

import json
from io import StringIO
from xml.etree import ElementTree

from rich.console import Console

from verify.grading.results import Grade, Gradebook
from verify.reports.escaping import printable
from verify.reports.grading import grade as single
from verify.reports.grading.gradebook import row_name
from verify.reports.terminal import WIDTH, Trimmed


def gradescope(result: Grade | Gradebook, points: float) -> str:
    """One student's `results.json`. Several files in it share the points."""
    rows = _rows(result)
    tests = []
    for name, grade in rows:
        test: dict[str, object] = {"name": name, "name_format": "text"}
        if (share := _share(grade)) is not None:
            test |= {"score": share * points / len(rows), "status": grade.verdict}
        test |= {"max_score": points / len(rows), "visibility": "visible"}
        tests.append(test | {"output": _feedback(grade), "output_format": "text"})
    shares = [share for _, grade in rows if (share := _share(grade)) is not None]
    total = {"score": points * sum(shares) / len(rows)} if len(shares) == len(rows) else {}
    summary = f"{sum(shares)} of {len(rows)} passed. Tests are evidence, not a proof."
    return json.dumps(
        total | {"output": summary, "output_format": "text", "tests": tests}, indent=2
    )


def junit(result: Grade | Gradebook, points: float) -> str:
    """A test case for each submission, with its score as a property."""
    rows = _rows(result)
    verdicts = [grade.verdict for _, grade in rows]
    counts = {"tests": len(rows), "failures": verdicts.count("failed")}
    counts |= {"errors": verdicts.count("undecided"), "skipped": 0}
    totals = {key: str(count) for key, count in counts.items()}
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals, name="noisypac grade")
    for name, grade in rows:
        case = ElementTree.SubElement(suite, "testcase", name=name, classname="reduction")
        if (share := _share(grade)) is not None:
            properties = ElementTree.SubElement(case, "properties")
            for key, value in ("score", share * points), ("max_score", points):
                ElementTree.SubElement(properties, "property", name=key, value=f"{value:g}")
        tag = {"passed": "system-out", "failed": "failure", "undecided": "error"}[grade.verdict]
        outcome = ElementTree.SubElement(case, tag)
        outcome.text = _feedback(grade)
        if cause := grade.failure.detail if grade.failure else grade.obstacle:
            outcome.attrib |= {"type": grade.fault or grade.verdict, "message": printable(cause)}
    ElementTree.indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, "unicode")


def _rows(result: Grade | Gradebook) -> list[tuple[str, Grade]]:
    book = result if isinstance(result, Gradebook) else Gradebook((result,))
    unreached = [Grade(file, obstacle="grading was interrupted") for file in book.ungraded]
    return [(printable(row_name(book, grade.file)), grade) for grade in (*book.grades, *unreached)]


def _share(grade: Grade) -> int | None:
    return {"passed": 1, "failed": 0}.get(grade.verdict)


def _feedback(grade: Grade) -> str:
    text = StringIO()
    screen = Console(file=text, width=WIDTH, color_system=None, force_jupyter=False)
    screen.print(Trimmed(single.terminal(grade)))
    return text.getvalue()
