"""The lesson page, in Chromium."""

from itertools import combinations
from random import Random

import networkx as nx
import pytest

from reductions.problems import (
    SAT,
    Clique,
    MinimumDisagreement,
    SetCover,
    ThreeColouring,
    VertexCover,
)
from reductions.problems.gadgets import GADGETS
from reductions.problems.instances.reading import PROBLEMS
from reductions.problems.trace import carry
from verify.reports.lesson.boards import board_of
from verify.reports.reduce import page as lesson

HOUSE = VertexCover(nx.Graph(["ab", "ac", "bc", "bd", "ce", "de"]), 3)
FORMULA = SAT(4, [(1, 2, -3, 4, 2), (-1, -2), (3, -4), (2, 3, 4)])
SHOWN = ".step:not(.away)"


@pytest.fixture
def show(open_page, tmp_path):
    def call(trace, **options):
        (tmp_path / "lesson.html").write_text(lesson(trace), encoding="utf-8")
        return open_page(tmp_path / "lesson.html", **options)

    return call


def solved(page):
    """Whether each instance's candidate is a solution, as the page has it."""
    return page.eval_on_selector_all(".status", "all => all.map(s => s.matches('.solved'))")


def test_switching_changes_f_to_the_librarys_value(show):
    trace = carry(HOUSE, 3)
    page, sample, chosen = show(trace), trace.sample.sample(), set()
    for view, column in [
        (".vertex", 1),
        ("th .chip", 3),
        (".vertex", 0),
        ("th .chip", 2),
        (".vertex", 0),
    ]:
        page.locator(f"{SHOWN} {view}").nth(column).click()
        chosen ^= {column}
        F = sample.disagreements(chosen)
        assert page.inner_text("#F") == str(F)
        assert page.inner_text("#below") == f"F < 4: {'yes' if F < 4 else 'no'}"
    assert page.inner_text("#uncovered").endswith("none")
    page.locator(f"{SHOWN} .vertex").nth(3).click()
    assert page.inner_text("#uncovered") == "Uncovered edges: d–e"


def test_pointing_lights_the_examples(show):
    page = show(carry(HOUSE, 3))
    rows = page.locator(f"{SHOWN} tr.lit th")
    page.locator(f"{SHOWN} .vertex").first.hover()
    assert rows.all_inner_texts() == ["a", "a–b", "a–c"]
    page.locator(f"{SHOWN} .edge").last.dispatch_event("pointerover")
    assert rows.all_inner_texts() == ["d–e"]


def test_the_keyboard_is_enough(show):
    page = show(carry(HOUSE, 3))
    page.focus("#next")
    for key in "Tab", "Space", "Tab", "Enter":
        page.keyboard.press(key)
    assert page.inner_text("#product") == "a ∧ b"
    headings = []
    for key in ["ArrowRight"] * 4 + ["ArrowLeft"]:
        page.keyboard.press(key)
        headings.append(page.inner_text(f"{SHOWN} h2").split()[1])
    assert headings == ["sample", "way", "the", "the", "way"]


def test_an_assignment_is_a_solution_on_every_board_or_on_none(show):
    page = show(carry(FORMULA))
    verdicts = set()
    for true in (set(s) for size in range(5) for s in combinations(range(1, 5), size)):
        clicks = "(all, true_) => { clear.click(); true_.forEach(v => all[v - 1].click()) }"
        page.eval_on_selector_all('[data-stage="0"] .variable', clicks, list(true))
        expected = FORMULA.flaw(true) is None
        assert set(solved(page)) == {expected}, true
        verdicts.add(expected)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "instance",
    [
        Clique(HOUSE.graph, 0),
        ThreeColouring(HOUSE.graph),
        SetCover("xyz", ["xy", "y", "z"], 0),
        FORMULA,
    ],
    ids=lambda instance: instance.name,
)
def test_the_solvers_product_comes_back_through_every_board(show, instance):
    page = show(carry(instance), viewport={"width": 360, "height": 700}, color_scheme="dark")
    assert not any(solved(page))
    page.click("#reveal")
    assert all(solved(page))
    widths = "all => all.map(tab => (tab.click(), document.documentElement.scrollWidth))"
    assert set(page.eval_on_selector_all("[data-goes]", widths)) == {360}


def test_markup_in_a_name_is_text(show):
    names = ["<b>x", "</script><img src=x>", '"{{7*7}}']
    page = show(carry(VertexCover(nx.path_graph(names), 0), name="<i>file"))
    page.locator(f"{SHOWN} .vertex").first.click()
    assert page.inner_text("#product") == "<b>x"
    assert page.locator(f"{SHOWN} .vertex text").first.text_content() == "<b>x"
    assert page.locator(f"{SHOWN} th .chip").all_inner_texts() == names
    assert "<i>file" in page.inner_text(".lede")
    assert page.locator("img, i").count() == 0


@pytest.mark.parametrize("gadget", GADGETS, ids=lambda gadget: gadget.__name__.split(".")[-1])
def test_links_join_parts_that_exist(gadget):
    source = gadget.SOURCE.random(4, Random(3))
    old, new = (board_of(side, side, 0).parts for side in (source, gadget.reduce(source)))
    links = list(gadget.links(source))
    assert links
    assert all(a in old and b in new for a, b in links)


def test_a_large_instance_gets_a_summary(show):
    graph = nx.empty_graph(8000)
    page = show(carry(VertexCover(graph, 0), 0))
    assert "8,000" in page.inner_text(f"{SHOWN} .summary")
    assert len(page.content()) < 40_000


@pytest.mark.parametrize("problem", [p for p in PROBLEMS if p is not MinimumDisagreement])
def test_every_corner_has_a_page(problem):
    empty, second, *_ = problem.shapes()
    drawn = problem.random(3, Random(0))
    for instance, k in (empty, None), (second, 9), (drawn, -1):
        text = lesson(carry(instance, k if instance.bound() else None))
        assert "Tests are evidence, not the proof" in text
        assert "nan" not in text.split("</style>")[1]
