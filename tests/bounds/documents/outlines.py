"""Helpers for the tests of the scanners: parts, written out as one short text."""

from bounds.documents import parts as p
from bounds.documents.scanning import scan_text


def written(tokens):
    return "".join(";" if token.kind == "newline" else token.text for token in tokens)


def sketch(parts):
    """`$inline$`, `[display]`, `<block> ... </>`, `#level title`, `¶`, `•`, `?` and `!`."""
    return " ".join("".join(map(_sketch, parts)).split()).removesuffix("¶").strip()


def _sketch(part):
    match part:
        case p.Words():
            return part.text
        case p.Inline():
            return f"${written(part.tokens)}$"
        case p.Display():
            return f" [{written(part.tokens)}] "
        case p.Begin():
            names = [part.kind, part.label, *(f"->{label}" for label in part.refers_to)]
            return f" <{' '.join(filter(None, names))}> "
        case p.Heading():
            return f" #{part.level} {part.title} "
        case p.Paragraph():
            return " • " if part.item else " ¶ "
    return {p.End: " </> ", p.Unreached: " ? ", p.Notice: " ! ", p.Comment: " % "}[type(part)]


def latex(text):
    return sketch(scan_text(text).parts)


def markdown(text):
    return sketch(scan_text(text, markdown=True).parts)


def displays(parts):
    """The line and the tokens of each display."""
    return [(part.line, written(part.tokens)) for part in parts if isinstance(part, p.Display)]
