"""Decided cases like a given one."""

from decidendi.explain.similar.building import build_index
from decidendi.explain.similar.decided import Decided, Similar
from decidendi.explain.similar.filters import FilterValues, Years, parse_years
from decidendi.explain.similar.index import NO_OUTCOME, Index, Ranking
from decidendi.explain.similar.names import Names

__all__ = [
    "NO_OUTCOME",
    "Decided",
    "FilterValues",
    "Index",
    "Names",
    "Ranking",
    "Similar",
    "Years",
    "build_index",
    "parse_years",
]
