"""`check --coq`: what the file says, and that Coq accepts it and nothing false in its place."""

import re
from fractions import Fraction

import pytest

from benchmarks.steps import SETS, load
from bounds.checking.check import check_derivations
from bounds.checking.jobs import Care
from bounds.export import library
from bounds.export.printing import Printer, Unsupported
from bounds.export.proofs import parameters
from bounds.export.theorems import Source, export
from bounds.kernel import lemmas
from bounds.kernel.arithmetic import arithmetic, evaluate
from bounds.kernel.certificate import store
from bounds.kernel.logic import assume, connect
from bounds.kernel.statement import Certified, Implication
from bounds.kernel.table import TABLE
from bounds.language.plain import read_derivation
from bounds.logic.sorts import Sort
from bounds.logic.terms import (
    Apply,
    Binary,
    Call,
    Negation,
    Relation,
    Variable,
    number,
)
from tests.bounds.export.helpers import by_arithmetic, formula, needs_coq, term
from tests.conftest import ROOT
from verify.formal.checking import LIBRARY_AXIOMS

MANUAL = (ROOT / "docs/formal.md").read_text("utf-8")


def sources(text):
    care = Care(keeps_proofs=True)
    steps = check_derivations([read_derivation(text)], time_limit=60, care=care).steps
    assert all(step.certified for step in steps), [step.reason for step in steps]
    return [Source(f"line {step.line}", step.text, step.stored) for step in steps]


def statement(text, name="step_1"):
    return " ".join(re.search(rf"Theorem {name} :(.*?)\.\nProof", text, re.DOTALL)[1].split())


@pytest.fixture(scope="module")
def sample_size():
    return export(sources(MANUAL.partition("```pac\n")[2].partition("```")[0])).text


@pytest.mark.slow
def test_the_statement_has_the_assumptions_the_definedness_and_the_claim(sample_size):
    assert statement(sample_size) == (
        "forall (delta : R) (eps : R) (m : R), whole m -> "
        "0 < eps -> eps < 1 -> 0 < delta -> delta < 1 -> "
        "delta <> 0 /\\ 1 / delta > 0 /\\ eps <> 0 /\\ (m >= ln (1 / delta) / eps -> "
        "(1 - eps = 0 -> m >= 0) /\\ (1 - eps) ^ m <= delta)"
    )
    assert "Example step_1_example" in sample_size
    assert MANUAL.partition("```coq\n")[2].partition("```")[0] in sample_size


@pytest.mark.slow
def test_a_step_has_no_search_and_nothing_admitted(sample_size):
    assert not re.search(
        r"\b(Admitted|admit|Axiom|Parameter)\b", sample_size + library.everything()
    )
    own = sample_size[sample_size.index("Fact step_1_1") :]
    assert set(re.findall(r"(?:^Proof\.|\d\.|\)\.) (\w+)", own, re.MULTILINE)) <= {
        *("computed", "exact", "exists", "Qed")
    }
    assert "ltac" not in own


@needs_coq
def test_coq_accepts_a_step_on_the_standard_axioms(sample_size, accepts):
    listed = accepts(f"{sample_size}\nPrint Assumptions step_1.")
    axioms = set(re.findall(r"^([\w.]+)(?: :|\n +:)", listed, re.MULTILINE))
    assert {"classic"} <= {name.rpartition(".")[2] for name in axioms}
    assert all(any(known.endswith(name) for known in LIBRARY_AXIOMS) for name in axioms)


@needs_coq
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n  (1 - eps) ^ m <= delta)", "\n  (1 - eps) ^ m <= delta / 2)"),
        ("\n  0 < eps ->", "\n  0 <= eps ->"),
        ("\n  eps <> 0 /\\", "\n  eps <> 0.5 /\\"),
        ("Proof. exists 0.5.", "Proof. exists 2."),
    ],
)
def test_a_changed_statement_fails_in_coq(sample_size, coqc, old, new):
    assert sample_size.count(old) == 1
    done = coqc(sample_size.replace(old, new))
    assert done.returncode == 1
    assert "expected to have type" in " ".join(done.stderr.split())


@needs_coq
def test_a_changed_lemma_fails_in_coq(monkeypatch, coqc):
    name = "ln(a) <= a - 1"
    monkeypatch.setitem(TABLE, name, "a > 0 |- ln(a) <= a - 2")
    for cached in ("_table", "_blocks"):
        monkeypatch.setattr(library, cached, getattr(library, cached).__wrapped__)
    done = coqc(library.needed_by(library.name_of(name)))
    assert done.returncode == 1
    assert "a - 2" in done.stderr


@needs_coq
def test_coq_accepts_the_whole_library(accepts):
    accepts(library.everything())


@needs_coq
def test_the_names_in_a_file_are_harmless(cli, tmp_path, accepts):
    names = [
        "fun",
        "R",
        "forall",
        "Prop",
        "PI",
        "whole",
        "Rabs",
        "H1",
        "H1_",
        "x1",
        "step_1",
        "algebra",
        "power",
        "conj",
        "I",
        "O",
        "S",
        "at",
        "Type",
    ]
    path = tmp_path / 'a *) Axiom no : False. (* "b.pac'
    path.write_text(
        f"real {', '.join(names)}\nassume {', '.join(f'{name} > 0' for name in names)}\n"
        f"show exp(fun) + abs(R) + {' + '.join(names)} > 0  # *) Axiom no : False. (*\n",
        encoding="utf-8",
    )
    assert cli("check", path, "--coq", tmp_path / "out.v").status == 0
    text = (tmp_path / "out.v").read_text("utf-8")
    assert "exp fun' + Rabs R' + fun' + R' + forall'" in statement(text)
    accepts(f"{text}\nFail Check no.")


def test_any_name_becomes_one_of_its_own():
    names = ["exp", "exp'", "ln", "sum", "*)", "(*", "α", "β", "", "x", "1", "a b", "a_b", "_"]
    printer = Printer()
    written = [printer.name(Variable(name)) for name in names]
    assert written[:4] == ["exp'", "exp''", "ln'", "sum'"]
    assert len(set(written)) == len(names)
    assert all(re.fullmatch(r"[A-Za-z][A-Za-z0-9_']*", name) for name in written)


@pytest.mark.parametrize(
    ("node", "text"),
    [
        (term("a - (b - x)/(x*y)"), "a - (b - x) / (x * y)"),
        (term("(a^b)^x"), "(a ^ b) ^ x"),
        (term("-a^2"), "- a ^ 2"),
        (term("(-a)^2"), "(- a) ^ 2"),
        (Binary("^", number(-2), Negation(number(2))), "(-2) ^ (- (2))"),
        (Binary("*", number(Fraction(-1, 8)), number(Fraction(1, 3))), "(-0.125) * Q2R (1 # 3)"),
        (term("min(a, b, x)"), "Rmin (Rmin a b) x"),
        (term("sum(1/k, k, 1, n)"), "sum (fun k : R => 1 / k) 1 n"),
    ],
)
def test_terms_are_written_as_coq_reads_them(node, text):
    assert Printer().text(node) == text


@pytest.mark.parametrize(
    "node",
    [
        Variable("v", Sort.VECTOR),
        Variable("X", random=True),
        Apply(Variable("f", Sort.FUNCTION), (number(1),), sort=Sort.MATRIX),
        Relation("=", Variable("f", Sort.FUNCTION), Variable("g", Sort.FUNCTION)),
        Call("E", (Variable("x"),)),
    ],
)
def test_nothing_else_is_passed_off_as_a_real_number(node):
    with pytest.raises(Unsupported):
        Printer().text(node)


@needs_coq
def test_coq_accepts_a_sample_of_the_benchmark(accepts):
    cases = [case for name in SETS for case in load(name) if case.expected == "proved"][::16]
    exported = export(source for case in cases for source in sources(case.derivation))
    assert len(exported.theorems) >= 0.9 * len(cases)
    accepts(exported.text)


def _chain():
    """From x > 0, that y > 1 implies x + y > 1. Then, by that, y > 1 implies x + y > 0."""
    fact, premise, middle, last = map(formula, ("x > 0", "y > 1", "x + y > 1", "x + y > 0"))
    point, met = {Variable("x"): number(1)}, evaluate(formula("1 > 0"))
    first, second = (Implication((premise,), (claim,)) for claim in (middle, last))
    (lemma,) = first.formulas()
    proof = by_arithmetic("x + y > 1", "x + y - 1", "x > 0", "y > 1")
    reused = arithmetic(last, term("x + y"), connect(middle, assume(lemma), assume(premise)))
    steps = (
        Certified((fact,), (first,), (), point, (met, proof)),
        Certified((fact,), (second,), (lemma,), point, (met, reused)),
    )
    return [Source("here", "a step", store(step)) for step in steps]


@needs_coq
def test_a_step_may_use_an_earlier_one(accepts):
    text = export(_chain()).text
    assert statement(text, "step_2") == "forall (x : R) (y : R), x > 0 -> (y > 1 -> x + y > 0)"
    assert re.search(r":= step_1 x_ y_ in", text)
    accepts(text)


def test_a_step_is_left_out_with_the_one_that_it_uses():
    exported = export(_chain()[1:])
    assert (exported.theorems, exported.missing) == ({}, {0: "it uses a step that is not exported"})


@needs_coq
def test_unknown_functions_and_contradictions_are_exported(accepts):
    text = "real x\nfunction f\nassume x > 0, f(x) >= x\nshow ln(1 + x) <= f(x)"
    exported = export([*sources(text), *sources("int n\nassume 0 < n < 1\nshow n = 5")])
    assert statement(exported.text).startswith("forall (f : R -> R) (x : R), x > 0 -> f x >= x ->")
    assert (
        statement(exported.text, "step_2") == "forall (n : R), whole n -> 0 < n -> n < 1 -> 0 < 0"
    )
    accepts(exported.text)


@needs_coq
def test_a_letter_with_an_index_becomes_a_function(cli, tmp_path, accepts):
    (tmp_path / "a.tex").write_text(
        "Let $n$ be a positive integer, and let $x_1, \\dots, x_n$ be real numbers. Then\n"
        "\\[ \\sum_{i=1}^n (x_i + 1)/2 = n/2 + \\frac12 \\sum_{i=1}^n x_i . \\]\n"
    )
    assert cli("check", tmp_path / "a.tex", "--coq", tmp_path / "out.v").status == 0
    text = (tmp_path / "out.v").read_text("utf-8")
    assert "(x : R -> R)" in statement(text)
    accepts(text)


@needs_coq
def test_a_step_that_cannot_be_exported_is_listed_and_counted(cli, tmp_path, accepts):
    path, out = tmp_path / "steps.pac", tmp_path / "steps_out.v"
    path.write_text("real x\nshow sum(1/k^2, k, 1, oo) = pi^2/6\nshow x^2 >= 0\nshow x > 0\n")
    result = cli("check", path, "--coq", out)
    assert "leaves out 1 of the 2 certified steps" in " ".join(result.err.split())
    text = out.read_text("utf-8")
    assert "Theorems: 1. Certified steps that are not exported: 1." in text
    assert "it uses the lemma 'Euler's sum of 1/k^2', which is not proved in Coq" in text
    assert statement(text) == "forall (x : R), x ^ 2 >= 0"
    accepts(text)


@pytest.mark.slow
def test_no_file_is_written_without_a_certified_step(cli, tmp_path):
    (tmp_path / "false.pac").write_text("real x\nshow x > 0\n")
    result = cli("check", tmp_path / "false.pac", "--coq", tmp_path / "out.v")
    assert "no step is certified" in result.err
    assert not (tmp_path / "out.v").exists()


def test_each_proof_in_the_library_is_of_a_lemma_of_the_table():
    families = {re.sub(r" \S+$", " ...", name) for name in lemmas.names()}
    text = (ROOT / "bounds/export/library/Table.v").read_text("utf-8")
    assert set(re.findall(r"^\(\* (.*) \*\)$", text, re.MULTILINE)) <= {*lemmas.names(), *families}


def test_the_manual_lists_the_lemmas_on_numbers_that_are_not_proved():
    listed = set(re.findall(r"`([^`]+)`", MANUAL.partition("### Lemmas that are not proved")[2]))
    unproved = set(library.unproved())
    assert set(filter(_is_on_numbers, unproved)) <= listed <= unproved


def _is_on_numbers(name):
    theorem = lemmas.lemma(name)
    try:
        return bool(Printer().sequent(*parameters(theorem), theorem.conclusion))
    except Unsupported:
        return False
