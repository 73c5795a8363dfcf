"""Shows any result where its user is looking: in a notebook, or in the terminal."""

from html import escape
from importlib import import_module

from verify.reports import report_for
from verify.reports.terminal import Trimmed, console

# A frame keeps the page's style and scripts apart from the notebook's, and grows to fit the page.
_FRAME = (
    '<iframe title="noisypac" style="width: 100%; height: 36rem; border: 0" srcdoc="{}" '
    'onload="new ResizeObserver(() => this.style.height = this.contentDocument.body.scrollHeight'
    " + 2 + 'px').observe(this.contentDocument.body)\"></iframe>"
)


def show(result: object) -> None:
    """Render any result as its command would: as HTML in Jupyter, and as text elsewhere."""
    report, screen = report_for(result), console()
    summary = Trimmed(report.terminal(result))
    if screen.is_jupyter and hasattr(report, "page"):
        text = "".join(segment.text for segment in screen.render(summary))
        forms = {"text/html": _FRAME.format(escape(report.page(result))), "text/plain": text}
        import_module("IPython.display").display(forms, raw=True)
    else:
        screen.print(summary)
