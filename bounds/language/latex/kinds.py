"""What kind of thing a single token is."""

from bounds.language.latex import vocabulary as tex
from bounds.language.source import Token


def sign_of(token: Token) -> str:
    """The token's text if it is a sign."""
    return token.text if token.kind == "sign" else ""


def is_command(sign: str) -> bool:
    """Whether the sign is a command whose meaning is not known."""
    return sign[:1] == "\\" and sign[1:].isalpha() and sign not in tex.KNOWN


def ends_operand(token: Token) -> bool:
    """Whether a term may end with the token."""
    sign = sign_of(token)
    return (
        token.kind in ("name", "number", "text")
        or sign in tex.CLOSERS
        or sign in ("'", "!", "oo", r"\top", r"\dots", r"\emptyset", r"\dagger")
        or is_command(sign)
    )
