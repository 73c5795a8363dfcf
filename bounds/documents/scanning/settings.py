"""The macros in YAML settings: a Markdown file's front matter, or a site's configuration."""

import re
from collections.abc import Iterator

import yaml

FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n(?=[\w\"'#-])(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL
)

_TABLES = ("math", "macros", "mathjax_macros", "katex_macros")


def definitions_in(settings: str) -> str:
    """The macros of MyST's `math`, MathJax's `macros` and Pandoc's headers, written as LaTeX."""
    if "\\" not in settings:
        return ""
    try:
        return "\n".join(_definitions(yaml.compose(settings, yaml.SafeLoader), "", set()))
    except (yaml.YAMLError, RecursionError):
        return ""


def _definitions(node: yaml.Node | None, key: str, seen: set[int]) -> Iterator[str]:
    if id(node) in seen:
        return
    seen.add(id(node))
    if isinstance(node, yaml.MappingNode):
        for name, value in node.value:
            if key.lower() in _TABLES and (body := _body(value)) is not None:
                count = max(re.findall("#([1-9])", body), default="0")
                command = str(name.value).lstrip("\\")
                yield rf"\newcommand{{\{command}}}[{count}]{{{body}}}"
            else:
                yield from _definitions(value, str(name.value), seen)
    elif isinstance(node, yaml.SequenceNode):
        for value in node.value:
            yield from _definitions(value, key, seen)
    elif node and re.search(r"\\(newcommand|renewcommand|def|Declare)", node.value):
        yield node.value


def _body(node: yaml.Node) -> str | None:
    """A body stands by itself, first in a list, or under the key `macro`."""
    if isinstance(node, yaml.SequenceNode) and node.value:
        node = node.value[0]
    elif isinstance(node, yaml.MappingNode):
        node = next((value for name, value in node.value if name.value == "macro"), node)
    return node.value if isinstance(node, yaml.ScalarNode) else None
