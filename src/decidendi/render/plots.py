"""One look for every plot. Import this late: matplotlib takes most of a second."""

import io
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from decidendi.render.printable import one_line

Drawing = Callable[[Figure], None]

# Okabe and Ito's colours, which people with any kind of colour blindness can tell apart.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
FAINT = "#999999"
_LONGEST_LABEL = 28
_STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "font.size": 9,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "decidendi",
    # A label such as "$5 or $10" is no formula, whatever the user's own settings.
    "text.parse_math": False,
    "text.usetex": False,
}


def short(label: str) -> str:
    label = one_line(label).replace("\ufffe", "").replace("\uffff", "")
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


def draw(drawing: Drawing, inches: tuple[float, float], format: str) -> bytes:
    """A plot as SVG, PNG or PDF."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        if format == "svg":
            # Text stays text there, and the reader's own fonts draw it.
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=inches, layout="constrained")
        drawing(figure)
        file = io.BytesIO()
        unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type")) if format == "svg" else None
        figure.savefig(file, format=format, dpi=200, metadata=unsigned)
    return file.getvalue()


def inline_svg(drawing: Drawing, inches: tuple[float, float]) -> str:
    """An `<svg>` element, in which matplotlib has escaped all text."""
    svg = draw(drawing, inches, "svg").decode()
    return svg[svg.index("<svg") :]
