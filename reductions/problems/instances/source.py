"""An instance file as numbered lines, with the messages and the limits that all readers share."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, Self

from reductions.errors import DataError

MAX_BYTES = 100_000_000
MAX_ITEMS = 1_000_000  # vertices, variables, clauses, elements or sets

_INTEGER = re.compile(r"[-+]?[0-9]{1,40}")
_WHOLE = re.compile(r"(0|-?[1-9][0-9]{0,39})(\.0+)?")
_NOT_DATA = re.compile(r'"?(#|%|sep=.$)')
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_REMARK = re.compile(r"(?:^|\s)(?:#|//)(?:\s.*)?$")
_PLAIN = str.maketrans({",": " ", ";": " ", '"': " ", "−": "-", "–": "-"})


@dataclass
class Source:
    """The text of one file, and the warnings that reading it has given."""

    name: str
    text: str
    warnings: list[str] = field(default_factory=list)

    @classmethod
    def read(cls, name: str, stream: IO[bytes]) -> Self:
        """Take UTF-8 text. A stray byte, as in an old comment, is kept as an escape."""
        raw = stream.read(MAX_BYTES + 1)
        if len(raw) > MAX_BYTES:
            raise DataError(f"{name}: the file is larger than the limit of {MAX_BYTES:,} bytes")
        if b"\0" in raw:
            raise DataError(f"{name}: this is not UTF-8 text; unpack it, or save it as UTF-8")
        text = raw.decode("utf-8-sig", "backslashreplace")
        return cls(name, unicodedata.normalize("NFC", text))

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line that says something, after its number, without a remark at its end."""
        for number, match in enumerate(_LINE.finditer(self.text), 1):
            line = match[1]
            if "#" in line or "//" in line:
                line = _REMARK.sub("", line)
            if (
                not line.startswith("```")
                and line.replace('"', "").replace(",", "").replace(";", "").strip()
            ):
                yield number, line.strip()

    def plain_lines(self) -> Iterator[tuple[int, str]]:
        """The lines of a file without a `p` line, where comments start with # or %."""
        return ((number, line) for number, line in self.lines() if not _NOT_DATA.match(line))

    def cells(self, number: int, line: str, separator: str) -> list[str]:
        """The trimmed cells of a line, which may be quoted."""
        if line.count('"') % 2:
            raise self.error(number, "a quotation mark is not closed")
        try:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        except csv.Error as error:
            raise self.error(number, str(error)) from None
        return [cell.strip() for cell in cells]

    def remark_on_twins(self, names: Iterable[str]) -> None:
        """Warn of the first two names that look like one name typed in two ways."""
        seen: dict[str, str] = {}
        for name in names:
            key = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
            if seen.setdefault(key, name) != name:
                self.warn(None, f"{quoted(seen[key])} and {quoted(name)} are taken as different")
                return

    def error(self, line: int | None, cause: str) -> DataError:
        """The error to raise about a line, or about the whole file."""
        return DataError(self._place(line) + cause)

    def warn(self, line: int | None, cause: str) -> None:
        """Note something that the user should know, but that need not stop the run."""
        self.warnings.append(self._place(line) + cause)

    def integer(self, line: int, word: str, meaning: str) -> int:
        """A word that must be an integer."""
        if not is_integer(word):
            raise self.error(line, f"{quoted(word)} is not {meaning}")
        return int(word)

    def check_count(
        self, line: int | None, count: int, things: str, limit: int = MAX_ITEMS
    ) -> None:
        """Refuse more things than would fit in memory."""
        if count > limit:
            raise self.error(line, f"{count:,} {things} are more than the limit of {limit:,}")

    def _place(self, line: int | None) -> str:
        return f"{self.name}: " if line is None else f"{self.name}, line {line}: "


def words(line: str) -> list[str]:
    """A line of numbers and keywords, whether blanks, commas or semicolons part them."""
    return line.translate(_PLAIN).split()


def is_integer(word: str) -> bool:
    """Whether a word is an integer in plain digits."""
    return _INTEGER.fullmatch(word) is not None


def is_whole(name: str) -> bool:
    """Whether a name is a number, as `7` and `7.0` are and `007` is not."""
    return _WHOLE.fullmatch(name) is not None


def quoted(text: str) -> str:
    """The start of a user's text, for a message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def numbered(names: list[str]) -> dict[str, int | str]:
    """Each name as a number if all of them are numbers, with those in order. Else as it is."""
    if all(map(is_whole, names)):
        numbers = sorted((int(name.partition(".")[0]), name) for name in names)
        return {name: number for number, name in numbers}
    return {name: name for name in names}
