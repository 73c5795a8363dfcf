"""Builds pages that work offline, from the templates beside this module."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from verify.reports.formulas import breakable


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("verify.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render(template: str, **context: object) -> str:
    """Fill a template. Every value is escaped unless it is `Markup`."""
    text = _environment().get_template(template).render(context)
    return breakable(text) if text.startswith("<!DOCTYPE") else text
