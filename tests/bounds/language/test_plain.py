from fractions import Fraction
from pathlib import Path

import pytest

from bounds.documents.files import read_files
from bounds.errors import FormulaError
from bounds.language.derivation import Link, Show
from bounds.language.limits import MAX_FILE_BYTES
from bounds.language.plain import read_derivation, read_expression
from bounds.language.printing import to_text
from bounds.logic.sorts import Sort
from bounds.logic.terms import Constant, Variable, free_variables
from tests.bounds.reference import value

X = Variable("x")


def meaning(text, **options):
    """Each entry's kind, line and trees."""
    fields = ("statement", "claim", "first", "second", "relation")
    return [
        (
            type(entry).__name__,
            entry.line,
            *(to_text(getattr(entry, f)) for f in fields if hasattr(entry, f)),
        )
        for entry in read_derivation(text, **options).entries
    ]


def test_the_stored_file_keeps_its_meaning():
    text = (Path(__file__).parent / "stored.pac").read_text(encoding="utf-8")
    bound = "2*N*exp(-m*(eps*(1 - 2*eta))^2/2) <= delta"
    size = "m*(eps*(1 - 2*eta))^2/2 >= ln(2*N/delta)"
    middle = "min(abs(λ), 0.5) + max(floor(eps), ceil(-eps))"
    assert meaning(text) == [
        ("Assume", 4, "0 < eps < 1, 0 < delta < 1, 0 <= eta < 1/2, N >= 1"),
        ("Solve", 8, bound),
        ("Link", 10, bound, size),
        ("Link", 11, size, "m > 0"),
        ("Link", 12, "m > 0", "m >= 0.001"),
        ("Given", 14, "P <= 2*N*exp(-2*m*(eps*(1 - 2*eta)/2)^2)"),
        ("Show", 16, f"sum(1/2^k, k, 1, oo) + binomial(N, 2) >= {middle}"),
        ("Show", 18, f"{middle} != -sqrt(pi)^log2(e)"),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2^3^2", 512),
        ("-2^2", -4),
        ("2^-1*4", 2),
        ("1 - 2 - 3", -4),
        ("8/4/2", 1),
        ("2*-3", -6),
        ("0.1 + 1e-3 + .5 + 2. + 1E2", "102.601"),
        ("2**3 − 2·3 × 1", 2),
        ("2³ + 2⁻¹", "8.5"),
        ("|1 - |-3|| + ⌈1/2⌉ + [1 + 1]*{2}", 7),
        ("Max(1, 2, 3)", 3),
        ("sum(sum(j, j, 1, k), k, 1, 3)", 10),
    ],
)
def test_arithmetic(text, expected):
    assert value(read_expression(text, ()), {}) == Fraction(expected)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffreal eps\r\nassume 0 < eps, eps <= 1\r\nshow eps^2 <= eps\r\n",
        "real\teps\nassume\t0 < ε and ϵ ≤ 1  # a remark\nshow epsilon² ⩽ varepsilon.",
        "Reals: eps\nASSUME 0 < eps <= 1;\nProve: eps**2\u00a0<= eps",
    ],
)
def test_a_file_as_people_type_it(text):
    assert meaning(text) == [("Assume", 2, "0 < eps <= 1"), ("Show", 3, "eps^2 <= eps")]


@pytest.mark.parametrize("name", ["N", "E", "lambda", "e", "pi", "oo", "sum", "min", "show", "log"])
def test_any_name_will_do(name):
    (step,) = read_derivation(f"real {name}\nshow 0 < {name}").entries
    assert step.claim[0].right == Variable(name)


def test_a_sum_binds_its_index_in_the_term_alone():
    tree = read_expression("sum(x, x, 1, x) + e", [X])
    assert (tree.left.term, tree.left.upper) == (Variable("x", Sort.INTEGER), X)
    assert tree.right == Constant("e")


def test_a_definition_is_not_captured_by_a_sum():
    (step,) = read_derivation("int k\nlet f(u) = sum(u, k, 1, 3)\nshow f(k) > 0").entries
    assert free_variables(*step.claim) == {Variable("k", Sort.INTEGER)}


def test_a_link_after_a_chain_starts_from_the_whole_chain():
    *shown, link = read_derivation("real x\nshow x < 1\n < 2\n implies x < 3").entries
    assert [type(step) for step in (*shown, link)] == [Show, Show, Link]
    assert (to_text(link.first), link.text) == ("x < 1 < 2", "x < 1, 1 < 2 implies x < 3")


def test_options_come_first():
    assert meaning("real x\nshow x > n", assume=["x > 1", "int n; n < 0"]) == [
        ("Assume", 0, "x > 1"),
        ("Assume", 0, "n < 0"),
        ("Show", 2, "x > n"),
    ]


def test_a_syntax_error_shows_the_line_with_a_caret():
    with pytest.raises(FormulaError) as error:
        read_derivation("real x\n\tshow\tx * < 1", "a.pac")
    assert str(error.value).splitlines() == [
        "a.pac, line 2: expected a number, a name or '(', found '<'",
        "  show x * < 1",
        "           ^",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("show detla > 0", "unknown name 'detla': did you mean 'delta'"),
        ("show X > 0", "did you mean 'x'"),
        ("show sqr(x) > 0", "did you mean 'sqrt'"),
        ("show q > 0", "declare it"),
        ("shwo x > 0", "did you mean 'show'"),
        ("show log(x) > 0", "ambiguous"),
        ("show 1/2x > 0", r"write '\*'"),
        ("show x(1 + x) > 0", r"write '\*'"),
        ("show ln(x, 2) > 0", "one argument"),
        ("show sum(x) > 0", r"sum\(term, k, from, to\)"),
        ("show \x1b[31m x > 0", r"found '\\x1b'"),
        ("show x + oo > 0", "only as a limit"),
        ("show x", "expected a comparison"),
        ("show (x > 0", r"expected '\)'"),
        ("assume x > 0\n<= x", "no 'show' is above"),
        ("int x", "already declared as real"),
        ("let δ = 1", "already in use"),
        ("let g = x; show sum(g, x, 1, 2) > 0", "ambiguous"),
        ("solve x: delta < 1", "not a variable of this comparison"),
        ("assume x > 0", "no step"),
        ("show 9^9^9^9 > 0", "too large"),
        ("show exp(exp(exp(99))) > 0", "too large"),
        ("show 1e999999999 > 0", "too long"),
        ("show " + "(" * 10_000 + "x" + ")" * 10_000 + " > 0", "nested too deeply"),
        ("show " + "-" * 10_000 + "x > 0", "nested too deeply"),
        ("show " + "x^" * 10_000 + "x > 0", "nested too deeply"),
        ("let a0 = x;" + "".join(f"let a{i + 1} = a{i}*a{i};" for i in range(99)), "too long"),
        ("let a0 = x;" + "".join(f"let a{i + 1} = a{i} + 1;" for i in range(999)), "too deeply"),
        ("let f(u) = u*u; show " + "f(" * 40 + "x" + ")" * 40 + " > 0", "too long"),
    ],
    ids=lambda text: text[:24],
)
def test_bad_input_names_its_cause(line, cause):
    with pytest.raises(FormulaError, match=cause):
        read_derivation(f"real x, delta\n{line}")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (" - ".join(["x"] * 3000), -2998 * 2),
        ("x" + "/x*x/x" * 300, Fraction(2, 2**300)),
        ("(" * 50 + "x" + ")" * 50, 2),
    ],
    ids=["sum", "product", "brackets"],
)
def test_a_long_formula_can_be_walked(text, expected):
    tree = read_expression(text, [X])
    assert value(tree, {X: Fraction(2)}) == expected
    assert read_expression(to_text(tree), [X]) == tree


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "no step"),
        ("show 1 < 2".encode("utf-16"), "this is not UTF-8"),
        (b"#" * (MAX_FILE_BYTES + 1), "too long"),
    ],
    ids=["missing", "empty", "utf-16", "huge"],
)
def test_a_bad_file(tmp_path, content, cause):
    path = tmp_path / "a.pac"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(FormulaError, match=f"a.pac.*{cause}"):
        read_files([path])


@pytest.mark.parametrize("name", ["a.tex", "a.TEX", "a.md", "a.txt"])
def test_the_suffix_names_the_notation(tmp_path, name):
    (tmp_path / name).write_text("\ufeffSo\r\n$$ 1 < 2 $$", encoding="utf-8")
    assert [(e.line, e.text) for e in read_files([tmp_path / name])[0].entries] == [(2, "1 < 2")]
