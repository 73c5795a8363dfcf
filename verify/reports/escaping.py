"""Keeps users' text from driving the terminal."""


def printable(text: str) -> str:
    """The text with each control or invisible character spelled out, as `\\x1b` or `\\n`."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
