"""The lesson page, in Chromium."""

import re
from itertools import combinations
from random import Random

import networkx as nx
import pytest

from reductions.problems import (
    SAT,
    Clique,
    DominatingSet,
    HamiltonianCycle,
    MinimumDisagreement,
    SetCover,
    SubsetSum,
    ThreeColouring,
    ThreeSAT,
    VertexCover,
)
from reductions.problems.catalogue import PROBLEMS
from reductions.problems.gadgets import GADGETS
from reductions.problems.trace import carry, rerouted
from verify.reports.problems.lesson.boards import board_of
from verify.reports.problems.reduce import page as lesson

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
    for key in "Tab", "Tab", "Space", "Tab", "Enter":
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


@pytest.mark.slow
@pytest.mark.parametrize(
    "instance",
    [
        Clique(HOUSE.graph, 0),
        ThreeColouring(HOUSE.graph),
        SetCover("xyz", ["xy", "y", "z"], 0),
        FORMULA,
        DominatingSet(HOUSE.graph, 0),
        HamiltonianCycle(HOUSE.graph),
        SubsetSum([3, 5, 6], 9),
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
    source = next(gadget.SOURCE.landmarks(4), gadget.SOURCE.random(4, Random(3))).variants()[-1]
    old, new = (board_of(side, None, 0).parts for side in (source, gadget.reduce(source)))
    links = list(gadget.links(source))
    assert links
    assert all(a in old and b in new for a, b in links)


def test_a_large_instance_gets_a_summary(show):
    graph = nx.empty_graph(8000)
    page = show(carry(VertexCover(graph, 0), 0))
    assert "8,000" in page.inner_text(f"{SHOWN} .summary")
    assert len(page.content()) < 50_000


@pytest.mark.slow
@pytest.mark.parametrize("problem", [p for p in PROBLEMS if p is not MinimumDisagreement])
def test_every_corner_has_a_page(problem):
    empty, second, *_ = problem.shapes()
    drawn = problem.random(3, Random(0))
    for instance, k in (empty, None), (second, 9), (drawn, -1):
        text = lesson(carry(instance, k if "k" in instance.bound() else None))
        assert "Tests are evidence, not the proof" in text
        assert not re.search(r"\bnan\b", text.split("</style>")[1])


@pytest.mark.slow
@pytest.mark.parametrize("target", [p for p in PROBLEMS if p not in (SAT, MinimumDisagreement)])
def test_the_way_to_any_problem_has_a_page_on_which_the_solution_holds(show, target):
    page = show(rerouted(carry(SAT(2, [(1, 2), (-1,)])), target))
    page.click("#reveal")
    assert set(solved(page)) == {True}
    no = lesson(rerouted(carry(SAT(1, [(1,), (-1,)])), target))
    assert "No solution, as the solver found" in no


def pick(page, names):
    for name in names:
        page.locator(f"{SHOWN} .vertex", has=page.locator(f"title:text-is('{name}')")).first.click()


def status(page, stage=0):
    return page.locator(f'[data-stage="{stage}"] .status').first.text_content()


@pytest.mark.parametrize("k", [None, 4])
def test_a_smallest_cover_is_called_so(show, k):
    page = show(carry(HOUSE, k))
    pick(page, "bce")
    assert status(page).startswith("✓ A smallest cover")
    pick(page, "a")
    assert "smallest" not in status(page)
    assert ("a smaller one exists" in status(page)) == (k == 4)


def test_the_way_back_has_the_readers_cover_and_names_the_solvers(show):
    trace = carry(HOUSE)
    page = show(trace)
    assert page.locator(f"{SHOWN} code:visible").count() == 0
    mine = next(c for c in ("abe", "acd") if set(c) != trace.solutions[0])
    pick(page, mine)
    written = "{" + ", ".join(mine) + "}"
    assert f"comes back as {written}" in page.inner_text(f"{SHOWN} [data-backward]")
    page.get_by_role("button", name="The way back").click()
    assert written in page.inner_text("#yours")
    assert written not in page.inner_text("#solvers")
    assert page.inner_text("#solvers").startswith("The solver's")


def test_a_cycle_is_picked_by_its_edges_and_carried_forward(show):
    prism = HamiltonianCycle(nx.circular_ladder_graph(3))
    page = show(carry(prism))

    def switch(*edges):
        for u, v in edges:
            page.locator(f"{SHOWN} .edge:has(title:text-is('{u} – {v}'))").dispatch_event("click")

    switch("01", "12", "02", "34", "45", "35")
    assert "the edges make 2 cycles" in status(page)
    switch("01", "34", "03", "14")
    assert all(solved(page))


def test_a_no_is_explained_once_for_each_instance(show):
    page = show(carry(SAT(2, [(1, 2), (1, -2), (-1, 2), (-1, -2)])))
    reasons = page.locator("#solvers .finding").all_text_contents()
    assert reasons[0] == "The least F is 5, which is not below c = 5."
    assert reasons[-1].startswith("At most 3 of the 4 clauses can hold at once.")
    assert len(set(reasons[:-1])) == len(reasons) - 1


def test_the_first_step_of_a_formula_uses_no_later_notation(show):
    page = show(carry(ThreeSAT(3, [(1, 2, 3), (-1, -2)])))
    page.click("#reveal")
    assert "x" in page.inner_text(f"{SHOWN} [data-forward]")
    assert not re.search(r"\bF\b|π|C\d:", page.inner_text("main") + page.text_content(SHOWN))


def test_reload_and_back_keep_the_step_and_the_picks(show):
    page = show(carry(HOUSE, 3))
    pick(page, "b")
    page.click("#next")
    page.locator(f"{SHOWN} .chip").last.click()
    for move, heading in (page.reload, "The sample as"), (page.go_back, "Vertex Cover"):
        move()
        assert page.inner_text(f"{SHOWN} h2").startswith(heading)
        assert page.inner_text("#product") == "b ∧ e"


def test_the_keyboard_traces_edges_and_rows(show):
    page = show(carry(HOUSE, 3))
    page.focus("#next")
    for key in "Tab", "ArrowDown":
        page.keyboard.press(key)
    assert page.locator(f"{SHOWN} tr.lit th").all_inner_texts() == ["a–c"]
    page.locator(f"{SHOWN} th .chip").last.focus()
    for key in "Tab", "ArrowUp":
        page.keyboard.press(key)
    assert page.locator(f"{SHOWN} .edge.lit title").all_text_contents() == ["d – e"]


def named(n, seed=1):
    graph = nx.connected_watts_strogatz_graph(n, 4 if n > 20 else 3, 0.3, seed=seed)
    return nx.relabel_nodes(graph, lambda v: f"{('São José', 'Wemmel', '東京都')[v % 3]} {v}")


PROJECTOR = {"width": 1280, "height": 720}
OVERLAPS = """svg => {
  const boxes = (selector) => [...svg.querySelectorAll(selector)].filter(e => e.matches(".disc") || e.textContent)
    .map(e => [e, e.getBoundingClientRect()]);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return boxes("text").flatMap(([text, a]) => boxes("text, .disc")
    .filter(([other, b]) => other.parentNode !== text.parentNode && meet(a, b)).map(() => text.textContent));
}"""  # noqa: E501


def check_readable(page, graph):
    svg = page.locator(f"{SHOWN} .graph").first
    assert svg.evaluate(OVERLAPS) == []
    heights = svg.locator("text").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect().height)"
    )
    assert min(heights) >= 10
    shown = svg.locator("text").all_text_contents()
    key = dict(line.split(" ", 1) for line in page.locator(f"{SHOWN} .key li").all_inner_texts())
    assert [key.get(text, text) for text in shown] == list(graph)
    for part in svg, page.locator(f"{SHOWN} .status").first:
        box = part.bounding_box()
        assert box["y"] + box["height"] <= PROJECTOR["height"]
    assert page.locator("#score").bounding_box()["y"] >= box["y"] + box["height"]


@pytest.mark.slow
@pytest.mark.parametrize("n", [6, 20, 35, 60])
def test_names_are_whole_and_apart_and_the_graph_fits_a_projector(show, n):
    check_readable(show(carry(VertexCover(named(n), 0)), viewport=PROJECTOR), named(n))


@pytest.mark.slow
@pytest.mark.parametrize("file", ["cities.csv", "romania.csv"])
def test_real_names_are_too(show, shared_data, file):
    graph = nx.read_edgelist(shared_data / "small" / file, delimiter=",")
    check_readable(show(carry(VertexCover(graph, 0)), viewport=PROJECTOR), graph)


def test_a_hidden_column_is_counted_and_comes_into_view(show):
    page = show(carry(VertexCover(named(30), 0)), viewport=PROJECTOR)
    assert "columns to the right" in page.inner_text(f"{SHOWN} .hidden-parts")
    page.locator(f"{SHOWN} .disc").last.hover()
    on_top = """e => { const {x, y, width, height} = e.getBoundingClientRect();
      return e.contains(document.elementFromPoint(x + width / 2, y + height / 2)) }"""
    assert page.locator(f"{SHOWN} tr.lit .zero").first.evaluate(on_top)
    assert "columns to the left" in page.inner_text(f"{SHOWN} .hidden-parts")


@pytest.mark.slow
def test_a_formulas_numbers_say_where_they_come_from(show):
    trace = rerouted(carry(ThreeSAT(2, [(1, -2), (2,)])), SubsetSum)
    page = show(trace)
    origins = page.locator(f"{SHOWN} .numbers .origin").all_inner_texts()
    numbers = map(int, page.locator(f"{SHOWN} .numbers .chip").all_inner_texts())
    assert list(zip(origins, numbers, strict=True)) == [
        *(("x1", 1010), ("¬x1", 1000), ("x2", 101), ("¬x2", 110)),
        *(("spare for C1", 10), ("spare for C1", 20), ("spare for C2", 1), ("spare for C2", 2)),
    ]
    assert "those of x1 to x2, and then C1 to C2." in page.inner_text(f"{SHOWN} .view .legend")


@pytest.mark.slow
def test_every_step_and_every_column_is_printed(show, printed):
    graph = nx.relabel_nodes(nx.cycle_graph(40), lambda v: v + 100)
    text = printed(show(carry(VertexCover(graph, 0))))
    assert re.search(r"^\s*138–139\s+−\s*×41(\s*1){38}\s*0\s*0\s+41$", text, re.MULTILINE)
    assert all(heading in text for heading in ("as clauses", "The way back", "is NP-complete"))
