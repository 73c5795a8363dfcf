"""Families of sets, one to a line: PACE's `p hs` files, or plain lists such as `A = {1, 2, 3}`."""

import re

from reductions.problems.instances.dimacs import Header, check_complete, records
from reductions.problems.instances.source import Source, numbered, quoted
from reductions.problems.problem import Name

Family = tuple[list[Name], dict[Name, list[Name]]]  # the universe, and the sets by name

_NAMED = re.compile(r"([^:={}]+)[:=](.*)")
_BRACKETS = {"{": "}", "[": "]", "(": ")"}


def read_counted_sets(source: Source, header: Header) -> Family:
    """Sets of the numbers 1..n, named 1..m in their order."""
    source.check_count(header.line, header.items, "elements")
    source.check_count(header.line, header.records, "sets")
    universe = range(1, header.items + 1)
    sets: dict[Name, list[Name]] = {}
    last = header.line
    for last, parts in records(source, header):
        members = [source.integer(last, word, "an element's number") for word in parts]
        for member in members:
            if member not in universe:
                known = f"the elements are 1 to {header.items}"
                raise source.error(last, f"element {member} is out of range: {known}")
        sets[len(sets) + 1] = members
    check_complete(source, header, len(sets), "sets", last)
    return list(universe), sets


def read_listed_sets(source: Source) -> Family:
    """Sets that are named, or else numbered from 1. The one named `universe` lists the elements."""
    lines = list(source.plain_lines())
    source.check_count(None, len(lines), "sets")
    first_named = next((n for n, line in lines if _NAMED.match(line)), None)
    sets: dict[str, tuple[int, list[str]]] = {}
    for number, line in lines:
        if first_named is None:
            name = str(len(sets) + 1)
        elif named := _NAMED.match(line):
            name, line = named[1].strip(' \t"'), named[2]
            name = "universe" if name.lower() == "universe" else name
        elif number < first_named and number == lines[0][0]:
            source.warn(number, f"{quoted(line)} is taken as a title, not a set")
            continue
        else:
            raise source.error(number, f"this set has no name, but line {first_named}'s has one")
        if name in sets:
            raise source.error(number, f"line {sets[name][0]} already has the name {quoted(name)}")
        sets[name] = number, _members(source, number, line)
    if not sets:
        raise source.error(None, "the file has no sets")
    return _family(source, sets)


def _members(source: Source, number: int, text: str) -> list[str]:
    text = text.strip().strip(",;").strip()
    if text[:1] in _BRACKETS:
        if not text.endswith(_BRACKETS[text[0]]):
            raise source.error(number, f"the {text[0]} is not closed; is the file cut off?")
        text = text[1:-1]
    separator = next((mark for mark in "\t;," if mark in text), " ")
    return [cell for cell in source.cells(number, text, separator) if cell not in ("", "∅")]


def _family(source: Source, sets: dict[str, tuple[int, list[str]]]) -> Family:
    if "universe" in sets:
        listed = sets.pop("universe")[1]
    else:
        listed = [member for _, members in sets.values() for member in members]
    elements, names = numbered(list(dict.fromkeys(listed))), numbered(list(sets))
    source.check_count(None, len(elements), "elements")
    source.remark_on_twins(elements)
    for number, members in sets.values():
        for member in members:
            if member not in elements:
                raise source.error(number, f"{quoted(member)} is not in the universe")
    family = {names[name]: [elements[m] for m in members] for name, (_, members) in sets.items()}
    return list(elements.values()), family
