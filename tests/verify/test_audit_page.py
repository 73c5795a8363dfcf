from dataclasses import replace

import pytest

import verify
from verify.claims.audit import AuditResult, Entry
from verify.claims.claim import Finding
from verify.reports.claims.audit import page


@pytest.fixture(scope="module")
def result():
    return verify.audit(["theorem-2/unsquared", "a2/rounds", "a2/labels"], jobs=1)


@pytest.fixture
def opened(open_page, tmp_path):
    def call(result, **options):
        (tmp_path / "audit.html").write_text(page(result), encoding="utf-8")
        return open_page(tmp_path / "audit.html", **options)

    return call


def test_the_page_opens_with_the_findings_and_fits_a_phone(result, opened):
    shown = opened(result, viewport={"width": 360, "height": 700})
    assert shown.locator("h2").first.inner_text() == "Findings"
    assert shown.locator("#tally .verdict").all_inner_texts() == ["proved", "refuted", "cited"]
    assert shown.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_misprint_stands_beside_its_correct_form_with_a_plot(result, opened):
    card = opened(result).locator("[id='theorem-2/unsquared']")
    squares = [card.locator(f".{side} math msup").count() for side in ("wrong", "right")]
    assert squares == [1, 2]
    assert card.locator(".plot svg").is_visible()
    assert "m = 351" in card.locator(".witness").inner_text()


def test_a_proof_unfolds_into_its_steps(result, opened):
    card = opened(result).locator("[id='a2/rounds']")
    card.locator("summary").click()
    (entry,) = (entry for entry in result.entries if entry.claim.id == "a2/rounds")
    assert card.locator("details .verdict:visible").count() == len(
        entry.finding.derivations[0].steps
    )


def test_an_unexpected_verdict_is_announced_and_markup_stays_text(result, opened):
    claim = replace(result.entries[0].claim, formula="<b>x", statement="<i>y")
    shown = opened(AuditResult((Entry(claim, Finding("undecided", "<u>z")),)))
    assert "is undecided" in shown.locator("#unexpected").inner_text()
    assert shown.locator("b, i, u").count() == 0
    assert "<b>x" in shown.locator(".wrong").inner_text()


@pytest.mark.slow
def test_a_proof_can_be_followed_beside_its_formal_statement(opened):
    shown = opened(verify.audit("theorem-2", jobs=1), viewport={"width": 360, "height": 700})
    assert "Theorem 2: learning from noisy labels" in shown.locator("#contents").inner_text()
    for link in shown.locator("a[href^='#']").all():
        assert shown.locator(f"[id='{link.get_attribute('href')[1:]}']").count() == 1
    card = shown.locator("[id='theorem-2']")
    card.locator("summary").first.click()
    text = " ".join(card.inner_text().split())
    assert "B the number of bad rules" in text and "the modelling" in text
    assert "Each of the two rates is half a gap or more from the midpoint." in text
    assert "Hoeffding's inequality" in text
    assert card.locator(".learner .verdict").inner_text() == "tested"
    assert "Theorem theorem_2 :" in text and "Definition theorem_2_size" in text
    assert shown.evaluate("document.documentElement.scrollWidth") <= 360
