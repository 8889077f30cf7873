"""The one Jinja environment. Every value is escaped, so markup in a case or a file name stays text."""

from functools import cache
from typing import TYPE_CHECKING

from decidendi.render.printable import without_controls
from decidendi.render.wording import counted, percent

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("decidendi.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(percent=percent, counted=counted, printable=without_controls)
    return templates
