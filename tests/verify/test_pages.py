"""What all pages share: print, a phone's width, long formulas and tall brackets."""

import re

import pytest

from verify.reports.formulas import breakable

PHONE = {"width": 360, "height": 700}
LONG = " + ".join(f"{1000 + i}*x^{i}" for i in range(2, 16))
WIDE = "*".join(f"(x + {2000 + i})" for i in range(9))
DERIVATION = f"""real x
assume x > 0
show {LONG} <= 777
show {WIDE} > 0
show ln(1 + 1/(1 + 1/x)) > 0
"""


@pytest.fixture
def written(cli, tmp_path):
    def call(*line):
        assert cli(*line, "--html", tmp_path / "page.html").status != 2
        return tmp_path / "page.html"

    return call


@pytest.fixture
def derivation(written, tmp_path):
    (tmp_path / "long.pac").write_text(DERIVATION)
    return written("check", tmp_path / "long.pac")


def test_a_formula_is_cut_only_at_its_outer_signs():
    inner = "<mrow><mn>11111111</mn><mo>+</mo><mn>22222222</mn></mrow>"
    row = f"{inner}<mo>−</mo><mi>a</mi><mspace/><mo>&lt;</mo><mi>b</mi>"
    page = breakable(f"<math><mrow>{row}</mrow></math>")
    pieces = [re.sub("<.*?>", "", piece) for piece in re.findall("<math>.*?</math>", page)]
    assert pieces == ["11111111+22222222", "−a", "&lt;b"]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_long_formulas_are_printed_whole(derivation, open_page, printed, paper):
    text = printed(open_page(derivation), paper)
    assert re.search(r"≤\s*777", text)
    assert all(str(number) in text for number in (*range(1002, 1016), *range(2000, 2009)))


def test_on_a_phone_a_formula_breaks_before_its_comparison(derivation, open_page):
    page = open_page(derivation, viewport=PHONE)
    left, right = (side.bounding_box() for side in page.locator(".formula > span").all()[:2])
    assert right["y"] >= left["y"] + left["height"] - 1
    assert left["x"] + left["width"] <= PHONE["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_brackets_grow_even_without_a_mathematical_font(derivation, open_page):
    text = derivation.read_text(encoding="utf-8")
    for font in "", "math { font-family: 'DejaVu Sans Mono', monospace; }":
        derivation.write_text(text.replace("</style>", f"{font}</style>", 1), encoding="utf-8")
        bracket = open_page(derivation).locator('mo[stretchy="true"]').first
        inside = bracket.locator("..").locator("mfrac").first
        assert bracket.bounding_box()["height"] > 0.8 * inside.bounding_box()["height"]


@pytest.mark.slow
def test_the_audit_prints_its_proofs_and_folds_them_again(written, open_page, printed):
    page = open_page(written("audit", "a2/rounds", "--jobs", 1))
    steps = page.locator("details .verdict").count()
    assert len(re.findall(r"^\s*\d+\s+proved", printed(page), re.MULTILINE)) >= steps > 0
    assert page.locator("details[open]").count() == 0


@pytest.mark.slow
def test_a_wide_table_is_printed_whole_and_keeps_its_names_on_a_phone(written, open_page, printed):
    errors = [word for n in range(4, 17) for word in ("--eps", f"1/{n}")]
    page = open_page(written("compare", "--trials", 1, *errors), viewport=PHONE)
    slopes = page.locator("#labels tbody td:last-child").all_inner_texts()
    text = printed(page)
    assert any(slopes) and all(slope.strip() in text for slope in slopes)
    name = page.locator("#labels tbody th").first
    before = name.bounding_box()["x"]
    assert page.eval_on_selector(".scroll:has(#labels)", "e => (e.scrollLeft = 999, e.scrollLeft)")
    assert name.bounding_box()["x"] == pytest.approx(before, abs=1)
