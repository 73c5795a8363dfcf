"""How much of some real documents `check` reads, and how the time grows with the pages.

`comparisons` counts what there is to read, apart from the reader. A comparison is read if it became
a formula of which no side is wholly opaque. The folder has an `index.jsonl`, whose rows give a
`folder`, the `file` in it and the file with its `macros`, or null. `file` may be a pattern.

    python -m benchmarks.check_documents [--data FOLDER [--misses] [--verdicts SECONDS]]
"""

import argparse
import json
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.comparisons import comparisons
from bounds.checking.check import check_derivations
from bounds.documents.files import read_files
from bounds.documents.reader import Reader, has_step
from bounds.documents.scanning import scan_file
from bounds.documents.steps import Shown
from bounds.language.derivation import Derivation
from bounds.logic.formulas import as_universal, conjuncts
from bounds.logic.terms import Expr, Relation, children, is_opaque

# About 3,000 characters and 8 comparisons, as a page of a paper has. No two pages are alike.
PAGE = r"""
\section{Round <k>}
We now turn to the next bound, which follows the usual potential argument and needs no more than
the convexity of the loss. The reader who has seen the proof for experts will find nothing new in
it, but the constants matter later on, and so we give it in full. As before, the learner picks a
point, sees a gradient, and pays the inner product of the two. Nothing is assumed of the adversary
beyond the bound on the gradients, and in particular it may know the algorithm and all its earlier
choices.

\begin{lemma}\label{lem:<k>}
Let $0 < \eta < 1/<k>$ and $G > 0$, and let $g_1, \dots, g_T \in \R^d$ satisfy $\norm{g_t} \le G$
for all $t \in [T]$. Let $x_{t+1} = x_t - \eta g_t$. Then for every $u \in \R^d$,
\begin{equation}
  \sum_{t=1}^T \langle g_t, x_t - u \rangle \le \frac{\norm{x_1 - u}^2}{2\eta} + <k> \eta G^2 T .
\end{equation}
\end{lemma}
\begin{proof}
Fix $t \ge 1$, and write $D_t = \norm{x_t - u}^2$ for the potential. Expanding the square gives
\begin{align*}
  D_{t+1} &= \norm{x_t - \eta g_t - u}^2 \\
    &= D_t - 2\eta \langle g_t, x_t - u \rangle + \eta^2 \norm{g_t}^2 \\
    &\le D_t - 2\eta \langle g_t, x_t - u \rangle + <k> \eta^2 G^2 && \text{by assumption.}
\end{align*}
We rearrange this, and add it up over all the rounds. The sum telescopes, and the last potential
can be dropped, since it is not negative. This is the only place where the step size has to be the
same in all rounds; see \cite{zinkevich} for steps that shrink, and Lemma~\ref{lem:<k>} for the
statement.
\end{proof}

The same bound holds with high probability when the gradients are noisy. Let $X_1, \dots, X_n$ be
independent random variables with values in $[0, 1]$ and mean $\mu$, and let $\delta \in (0, 1)$ be
the chance of failure that we are willing to accept. Suppose that $n \ge <k> \ln(2/\delta) /
\epsilon^2$, where $\epsilon > 0$ is the accuracy. By Hoeffding's inequality and the choice of $n$,
\begin{align}
  \Pr\left[ \left| \frac{1}{n} \sum_{i=1}^n X_i - \mu \right| \ge \epsilon \right]
    &\le 2 \exp\left( -2 n \epsilon^2 \right) \\
    &\le 2 \exp\left( -2 \cdot <k> \ln \frac{2}{\delta} \right) \le \delta .
\end{align}
It is worth pausing to see what this says. The number of samples grows only with the logarithm of
the confidence, so a union bound over many events costs little, while the accuracy is expensive. In
the experiments the constant in front is far smaller than the analysis suggests, and we do not know
whether that is an accident of the data. For the variance we use the identity
\[ \E\left[ (X_1 - \mu)^2 \right] = \E[X_1^2] - \mu^2 , \]
which holds whenever the second moment exists. We come back to the heavy-tailed case in the next
part.
"""
PREAMBLE = r"\newcommand{\R}{\mathbb{R}}\newcommand{\E}{\mathbb{E}}\newcommand{\norm}[1]{\|#1\|}"


def documents(data: Path) -> Iterator[tuple[Path, Path, list[Path]]]:
    """Each file, with its project and the files of its macros."""
    seen = set()
    for row in map(json.loads, (data / "index.jsonl").read_text("utf-8").splitlines()):
        project = data / row["folder"]
        for path in sorted(set(project.glob(row["file"])) - seen):
            seen.add(path)
            yield path, project, [project / row["macros"]] if row["macros"] else []


def legible(formula: Expr) -> int:
    """The comparisons in it that have no opaque side."""
    _, guards, body = as_universal(formula)
    parts = list(conjuncts(*guards, body))
    if parts != [formula]:
        return sum(map(legible, parts))
    return isinstance(formula, Relation) and not any(map(is_opaque, children(formula)))


def read_in(shown: Shown, counted: int) -> int:
    """How many comparisons of a display were read. A side condition makes up for no failure."""
    conditions = {piece.row: piece.condition for piece in shown.pieces}
    beside = [formula for condition in conditions.values() for formula in condition]
    readings = [reading for piece in shown.pieces for reading in piece.claim]
    stated = [reading for reading in readings if not isinstance(reading, Exception)]
    failed = len(readings) - len(stated) + sum(any(map(is_opaque, children(f))) for f in stated)
    return max(0, min(sum(map(legible, (*stated, *beside))), counted - failed))


def unread(path: Path, counted: Counter[int], shown: list[Shown]) -> Counter[int]:
    """The comparisons that were not read, by line. A display makes up only for its own lines."""
    left = counted.copy()
    for each in (each for each in shown if Path(each.display.source.file) == path):
        display = each.display
        end = max((token.end for token in display.tokens), default=display.offset)
        lines = range(display.line, display.source.line(end) + 1)
        credit = read_in(each, sum(left[line] for line in lines))
        for line in lines:
            taken = min(credit, left[line])
            left[line], credit = left[line] - taken, credit - taken
    return +left


def read_rate(data: Path, *, misses: bool) -> list[Derivation]:
    derivations, totals, reads = [], Counter[str](), Counter[str]()
    for path, project, macros in documents(data):
        reader = Reader(scan_file(path, macros), None)
        derivations.append(reader.read(str(path), ()))
        counted = comparisons(path, project)
        left = unread(path, counted, reader.shown)
        totals[project.name] += counted.total()
        reads[project.name] += counted.total() - left.total()
        if misses and left:
            print(f"{path}: not read on lines {', '.join(map(str, sorted(left)))}")
    print("| project | comparisons | read | share |\n|---|--:|--:|--:|")
    rows = [(name, totals[name], reads[name]) for name in totals]
    for name, total, read in (*rows, (f"{len(derivations)} files", totals.total(), reads.total())):
        print(f"| {name} | {total} | {read} | {read / max(total, 1):.1%} |")
    return derivations


def verdicts(derivations: list[Derivation], seconds: float) -> None:
    steps = check_derivations(list(filter(has_step, derivations)), time_limit=seconds).steps
    labels = [str(step.cause or step.verdict) for step in steps]
    print("\n| outcome | steps |\n|---|--:|")
    for label, count in Counter(labels).most_common():
        print(f"| {label} | {count} |")
    for step, label in zip(steps, labels, strict=True):
        if label in ("refuted", "undefined", "contradictory", "suspect"):
            print(f"{step.file}:{step.line}: {label}: {step.text}")


def reading_time(pages: int) -> tuple[int, float]:
    """The steps of a paper of that length, and the least processor time of three readings."""
    body = "".join(PAGE.replace("<k>", str(k + 2)) for k in range(pages))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "paper.tex"
        path.write_text(PREAMBLE + body)
        times = []
        for _ in range(3):
            start = time.process_time()
            (derivation,) = read_files([path])
            times.append(time.process_time() - start)
    return len(derivation.entries), min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, metavar="FOLDER", help="without it, time the reader")
    parser.add_argument("--misses", action="store_true", help="list the lines that are not read")
    parser.add_argument("--verdicts", type=float, metavar="SECONDS", help="also judge each step")
    parser.add_argument("--pages", type=int, nargs="+", default=[10, 100, 500])
    options = parser.parse_args()
    if options.data:
        derivations = read_rate(options.data, misses=options.misses)
        if options.verdicts:
            verdicts(derivations, options.verdicts)
        return
    print("| pages | steps | seconds | ms a page |\n|--:|--:|--:|--:|")
    for pages in options.pages:
        steps, seconds = reading_time(pages)
        print(f"| {pages} | {steps} | {seconds:.2f} | {1000 * seconds / pages:.1f} |")


if __name__ == "__main__":
    main()
