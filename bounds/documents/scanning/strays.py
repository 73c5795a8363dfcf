"""Notices a formula in running text: a display whose macro or environment is not known."""

import re

LOOK_AHEAD = 600

_NOT_MATH = re.compile(r"\\(?:text\w*|mbox|label|tag|math\w+|operatorname)\*?\{[^{}]*\}|%.*")
_END = re.compile(r"\$|\\[(\[]|\n\s*\n|\\(?:par|item|ensuremath|(?:re)?newcommand|def|let)\b|`")
_ENVIRONMENT = re.compile(r"\\(?:begin|end)\s*\{(?!split|aligned|array|cases|.?matrix)")
_WORDS = re.compile(r"(?<![\\\w])[^\W\d_]{2,}[,.]?\s+[^\W\d_]{3,}|(?<![\\\w])[^\W\d_]{6,}")
_SIGN = re.compile(r"\\(?:[lg]eq?(?:slant)?|neq?|[lg]t|coloneqq)(?![A-Za-z])|[≤≥≠]|(?<!\\)[=<>]")
_OPTIONS = re.compile(r"\*?\s*(?:\[[^\]]*\]|<[-+\d,.| ]*>)*")
_KEY = re.compile(r"(?:^|[{,\[?&])\s*[A-Za-z][A-Za-z ./_-]{2,}\s*$")
_LENGTH = re.compile(r"\s*-?[\d.]*\s*(?:pt|em|ex|cm|mm|in|\\\w*(?:width|height|skip|box))\b")


def is_formula(ahead: str) -> bool:
    """Whether the text after an unknown command goes on with a comparison, and not with words."""
    if not _SIGN.search(ahead):
        return False
    options = _OPTIONS.match(ahead)
    text = _NOT_MATH.sub("x", ahead[options.end() if options else 0 :])
    for pattern in (_END, _ENVIRONMENT, _WORDS):
        text = pattern.split(text, maxsplit=1)[0]
    sign = _SIGN.search(text)
    if not sign:
        return False
    left, right = text[: sign.start()], text[sign.end() :]
    if len(sign[0]) > 1 or left.rstrip().endswith("&"):
        return True
    is_setting = _KEY.search(left) or _LENGTH.match(right) or re.fullmatch(r"\s*`?\\?[\w@]*", left)
    is_arrow = left.endswith(("-", "=")) or right.startswith((">", "-", "/"))
    return bool(left.strip("{ \n") and right.strip("} \n")) and not (is_setting or is_arrow)
