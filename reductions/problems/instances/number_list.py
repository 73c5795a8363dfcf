"""An instance of Subset Sum: a list of integers, and a target that is named as such."""

import re

from reductions.problems.instances.source import Source, quoted, words

MAX_NUMBERS = 1000

_TARGET = re.compile(r"\b(?:target|sum|t)\b", re.IGNORECASE)
_LIST_NAME = re.compile(r"^\W*(?:numbers|\w+(?=\s*[:=]))", re.IGNORECASE)
_TITLE = re.compile(r'"?(?!(?:target|sum|t)\b\W*\d)[^\W\d]', re.IGNORECASE)
_GROUPED = re.compile(r"(?<![\d,])[-+]?\d{1,3}(?:,\d{3})+(?![\d,]*\d)")
_MARKS = str.maketrans(dict.fromkeys("{}[]():=|", " "))


def read_numbers(source: Source) -> tuple[list[int], int]:
    """The numbers in their order, and the one that follows the word `target`."""
    numbers: list[int] = []
    target: int | None = None
    for position, (line, text) in enumerate(source.plain_lines()):
        if position == 0 and _TITLE.match(text) and not _LIST_NAME.match(text):
            source.warn(line, f"{quoted(text)} is taken as a title")
            continue
        if grouped := _GROUPED.search(text):
            cause = f"{quoted(grouped[0])} may be one number or several"
            raise source.error(line, f"{cause}; drop the comma, or put a blank after it")
        listed, *named = _TARGET.split(text, maxsplit=1)
        numbers += _integers(source, line, _LIST_NAME.sub("", listed))
        if named and (found := _integers(source, line, named[0])):
            if target is not None or len(found) > 1:
                raise source.error(line, "there is more than one target")
            target = found[0]
        source.check_count(line, len(numbers), "numbers", MAX_NUMBERS)
    if target is None:
        raise source.error(None, "there is no target; add a line such as 'target 42'")
    return numbers, target


def _integers(source: Source, line: int, text: str) -> list[int]:
    return [source.integer(line, word, "a whole number") for word in words(text.translate(_MARKS))]
