"""Has Coq compile the proofs, and checks what they assume."""

import re
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import shorten

from verify.errors import RequestError
from verify.formal.theorems import Formal, code, imports, sources

LIBRARY_AXIOMS = frozenset(
    {
        "Classical_Prop.classic",
        "ClassicalDedekindReals.sig_forall_dec",
        "ClassicalDedekindReals.sig_not_dec",
        "FunctionalExtensionality.functional_extensionality_dep",
    }
)
"""Those on which the standard library builds its real numbers."""

_SECONDS_A_FILE = 600
_UNPROVED = re.compile(r"\b(Admitted|admit|Axioms?|Parameters?|Conjectures?)\b")


@dataclass(frozen=True)
class Compiled:
    """The `axioms` on which a theorem and its example rest, or the `fault` that Coq found."""

    axioms: tuple[str, ...] = ()
    fault: str | None = None


def compiler() -> str:
    """The path of `coqc`."""
    if path := shutil.which("coqc"):
        return path
    raise RequestError(
        "--coq needs coqc on the PATH: `apt install coq` on Debian and Ubuntu, or `opam install "
        "coq`. The proofs are written for Coq 8.16 and its standard library"
    )


def compile_all(theorems: Iterable[Formal], jobs: int = 1) -> dict[Formal, Compiled]:
    """Compile each theorem, its example and its agreement with the Python, in a scratch folder."""
    from verify.formal.agreement import AGREEMENTS

    texts, goals = sources(), {formal: f"Assumptions_{formal.theorem}" for formal in theorems}
    faults = {}
    for module in {formal.module for formal in goals} & AGREEMENTS.keys():
        try:
            texts[f"Agreement_{module}"] = AGREEMENTS[module]()
        except Exception as error:
            faults[module] = f"the Python to compare with raised {type(error).__name__}: {error}"
    for formal, name in goals.items():
        theorem = f"{formal.module}.{formal.theorem}"
        agreement = [f"Agreement_{formal.module}"] if f"Agreement_{formal.module}" in texts else []
        texts[name] = (
            f"From NoisyPAC Require {' '.join([formal.module, *agreement])}.\n"
            f"Definition both := ({theorem}, {theorem}_example).\nPrint Assumptions both.\n"
        )
    results = _compile(texts, goals.values(), jobs)
    return {
        formal: Compiled(fault=faults[formal.module]) if formal.module in faults else results[name]
        for formal, name in goals.items()
    }


def _compile(texts: Mapping[str, str], goals: Iterable[str], jobs: int) -> dict[str, Compiled]:
    """Compile the goals and what they require. A fault passes to all that depend on its module."""
    needs: dict[str, list[str]] = {}
    waiting = list(goals)
    while waiting:
        name = waiting.pop()
        needs[name] = imports(texts[name])
        waiting += [earlier for earlier in needs[name] if earlier not in needs]
    order = TopologicalSorter(needs)
    order.prepare()
    results: dict[str, Compiled] = {}

    def build(folder: Path, name: str) -> Compiled:
        broken = (results[earlier] for earlier in needs[name] if results[earlier].fault)
        return next(broken, None) or _run(folder, name, texts[name])

    running: dict[Future[Compiled], str] = {}
    with TemporaryDirectory() as scratch, ExitStack() as cleanup:
        pool = ThreadPoolExecutor(jobs)
        cleanup.callback(pool.shutdown, cancel_futures=True)
        while order.is_active():
            running |= {pool.submit(build, Path(scratch), name): name for name in order.get_ready()}
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                name = running.pop(future)
                results[name] = future.result()
                order.done(name)
    return results


def _run(folder: Path, name: str, text: str) -> Compiled:
    if word := _UNPROVED.search(code(text)):
        return Compiled(fault=f"{name}.v holds the word {word[0]}")
    (folder / f"{name}.v").write_text(text, encoding="utf-8")
    command = [compiler(), "-q", "-Q", ".", "NoisyPAC", f"{name}.v"]
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, encoding="utf-8", timeout=_SECONDS_A_FILE
        )
    except subprocess.TimeoutExpired:
        return Compiled(fault=f"{name}.v took over {_SECONDS_A_FILE} seconds")
    if done.returncode:
        # Warnings come first, and the error is in the last of the messages.
        message = shorten(done.stderr[max(done.stderr.rfind('File "'), 0) :], 300)
        differs = "Coq and the Python differ. " * name.startswith("Agreement_")
        return Compiled(fault=f"{differs}{message or f'coqc failed on {name}.v'}")
    return _assumptions(done.stdout) if name.startswith("Assumptions_") else Compiled()


def _assumptions(printed: str) -> Compiled:
    """Read `Print Assumptions`. Each starts a line, and the rest of its type is indented."""
    if printed.strip() == "Closed under the global context":
        return Compiled()
    heading, *axioms = re.findall(r"^\S+", printed, re.MULTILINE) or [""]
    if heading != "Axioms:" or not LIBRARY_AXIOMS.issuperset(axioms):
        foreign = ", ".join(sorted(set(axioms) - LIBRARY_AXIOMS)) or shorten(printed, 200)
        return Compiled(fault=f"it assumes what the standard library's reals do not: {foreign}")
    return Compiled(tuple(sorted(axioms)))
