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
