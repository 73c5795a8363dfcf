import pytest

from bounds import check
from verify.reports.proofs.check_page import listing

DERIVATION = """real x, P
int n
assume 0 < x < 1, n >= 1
let half = x/2
given <img src=x onerror=alert(1)>: P <= half
show P <= x
show n^2 <= 2^n
show ln(x - 1/2) < 0
show 1/2 = 17/32
"""


@pytest.fixture
def written(cli, tmp_path):
    (tmp_path / "<i>a.pac").write_text(DERIVATION)
    (tmp_path / "b.tex").write_text(r"$$ \text{<script>alert(1)</script>} \approx 1 $$")
    files = [tmp_path / "<i>a.pac", tmp_path / "b.tex"]
    assert cli("check", *files, "--html", tmp_path / "page.html").status == 1
    return tmp_path / "page.html"


def test_the_page_in_a_browser(written, open_page):
    page = open_page(written, viewport={"width": 360, "height": 700})
    assert page.locator(".step .verdict").all_inner_texts() == [
        "proved",
        "refuted",
        "undefined",
        "refuted",
        "not-read",
    ]
    assert page.locator(".steps .at").all_inner_texts()[2:] == [*"3456789", "1"]
    assert "Rests on: <img src=x" in page.locator("#step-0").inner_text()
    assert "<script>alert(1)</script>" in page.locator("#step-4").inner_text()
    assert "<i>a.pac" in page.locator("h2").first.inner_text()
    assert page.locator("main img, main script, main i").count() == 0
    assert page.locator("#step-1 .plot svg").count() == page.locator(".plot").count() == 1
    assert page.locator("mfrac").first.bounding_box()["height"] > 20
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator("#faults a").first.click()
    assert page.url.endswith("#step-1")


@pytest.mark.slow
def test_a_paper_opens_with_what_needs_a_look(cli, tmp_path, open_page):
    paper = [
        *(rf"As ever, \[ \eta + {k} > {k} \]" for k in range(1, 14)),
        r"Expanding it, \[ (x + 1)^2 = x^2 + 3x + 1 \]",
        r"\[ 1 < 3 < 2 \]",
        "% pac: skip\n\\[ 1 = 2 \\]",
        r"\[ \ln 2y < 1 \]",
    ]
    (tmp_path / "a.tex").write_text("\n\n".join(paper))
    cli("check", tmp_path / "a.tex", "--html", tmp_path / "page.html")
    page = open_page(tmp_path / "page.html")
    marks = page.locator("#faults .verdict").all_inner_texts()
    assert marks == ["refuted", "suspect", "conditional"]
    assert page.locator("#faults a").count() == 15
    assert {"1 not-read", "1 skipped"} < {*page.locator("#counts .verdict").all_inner_texts()}
    fails, repair = (" ".join(t.split()) for t in page.locator(".slip .ground").all_text_contents())
    assert (fails, repair) == ("It fails in: 3<2", "Did you mean: (x+1)2=x2+2x+1")


def test_a_skipped_row_is_counted_in_the_title(cli, tmp_path):
    rows = "\\begin{align} x^2 &\\ge 0 \\\\\n &= 1 % pac: skip row\n\\end{align}"
    (tmp_path / "a.tex").write_text(rows)
    outcome = cli("check", tmp_path / "a.tex", "--html", tmp_path / "page.html")
    assert "1 row is skipped" in outcome.out
    assert "but 1 formula was skipped" in (tmp_path / "page.html").read_text("utf-8")


def test_a_listing_keeps_let_names_and_has_no_ids():
    html = listing(check("real x\nlet half = x/2\nshow half + x/2 = x"))
    assert html.count("<mi>half</mi>") == 2
    assert " id=" not in html


@pytest.mark.parametrize(
    "lines",
    [
        "assume x = 2\nshow x < 1",
        "assume x >= 10^400\nshow x < 1",
        "assume x > 0\nshow x < 1 iff x < 2",
        "assume x >= 1\nshow exp(exp(x)) < 10^100",
    ],
)
def test_an_awkward_refutation_is_still_shown(lines):
    assert 'class="step refuted"' in listing(check(f"real x\n{lines}", time_limit=4))
