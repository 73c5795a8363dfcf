"""The one guard on output options: none replaces an input, or a file that people write by hand.

An option of type `OutputFile` needs nothing more. The inputs are not listed anywhere, since a
command may reach them through a folder or through another file. Instead, while an output names a
file that exists, an audit hook ends the command as soon as it opens that file for reading.
"""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import click

SOURCES = frozenset(
    {".pac", ".tex", ".sty", ".bib", ".md", ".markdown", ".qmd", ".rmd", ".ipynb", ".py"}
    | {".csv", ".tsv", ".edges", ".sets", ".numbers", ".col", ".gr", ".cnf"}
)


@dataclass
class _Output:
    """A file that the running command is to write, and the one that now stands in its place."""

    option: str
    path: Path
    present: os.stat_result | None
    is_input: bool = False

    def refusal(self, what: str) -> click.UsageError:
        return click.UsageError(
            f"{self.path}: {self.option} would replace {what}. Choose another name"
        )


_outputs: list[_Output] = []


class OutputFile(click.Path):
    """A file to write, checked before the work starts.

    `writes` has those suffixes of `SOURCES` that are the option's own kind of file.
    """

    def __init__(self, *writes: str) -> None:
        super().__init__(dir_okay=False, writable=True, readable=False, path_type=Path)
        self.protected = SOURCES - set(writes)

    def convert(
        self,
        value: str | os.PathLike[str],
        param: click.Parameter | None,
        ctx: click.Context | None,
    ) -> Path:
        path = Path(os.fsdecode(super().convert(value, param, ctx)))
        if not path.parent.is_dir():
            self.fail(f"the folder {str(path.parent)!r} does not exist", param, ctx)
        if param is None or ctx is None or (path.exists() and not path.is_file()):
            return path  # writing to a pipe or a device replaces nothing
        output = _Output(max(param.opts, key=len), path, path.stat() if path.exists() else None)
        for other in _outputs:
            if other.path.resolve() == path.resolve():
                raise output.refusal(f"the output of {other.option}")
        _outputs.append(output)
        ctx.find_root().call_on_close(_outputs.clear)
        if output.present is not None:
            for suffix in self.protected & {path.suffix.lower(), path.resolve().suffix.lower()}:
                raise output.refusal(f"a {suffix} file, and it writes another kind")
            _watch_reading()
            _reading(0)
        return path


def check_inputs() -> None:
    """Refuse to go on if an output is an input. Called again before any file is written."""
    for output in _outputs:
        if output.is_input:
            raise output.refusal("an input file")


def _reading(file: Any) -> None:
    """Take note that a path or a descriptor is being read."""
    with suppress(OSError, ValueError):
        found = os.stat(file)  # noqa: PTH116
        for output in _outputs:
            if output.present is not None and os.path.samestat(output.present, found):
                output.is_input = True
                check_inputs()


@cache
def _watch_reading() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and _outputs and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            _reading(arguments[0])

    sys.addaudithook(hook)
