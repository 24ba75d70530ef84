"""Filling a template. Every value is escaped, so what students wrote stays text."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from coursekit.checking.reporting import cards
from coursekit.grading.gradebook.cells import number
from coursekit.grading.gradebook.marks import TOTAL, question_item

MAX_SHOWN = 20_000  # characters of one answer


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        number=number, blocks=cards.blocks, clipped=_clipped, markdown=_markdown
    )
    environment.globals.update(
        WORDS=cards.WORDS | {"wrong": "not right"}, TOTAL=TOTAL, question_item=question_item
    )
    return environment


def _clipped(text: str) -> str:
    more = len(text) - MAX_SHOWN
    return text if more <= 0 else f"{text[:MAX_SHOWN]}\n... and {more:,} more characters"


def _markdown(text: str) -> Markup:
    """The lesson's own text as HTML. Formulas stay as TeX, since the page loads no script."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    return Markup(parser.use(dollarmath_plugin).render(text))
