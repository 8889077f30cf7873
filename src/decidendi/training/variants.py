"""One config from another: a file that `extends` one, a changed key, and the runs of a `[sweep]`."""

import copy
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any

from decidendi.errors import DecidendiError

MOST_RUNS = 1000
_LONGEST_NAME = 200


def expand(fields: Mapping[str, Any], fixed: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """By name: each variant, with each combination of the listed values. `fixed` keys override them all."""
    base = {key: value for key, value in fields.items() if key != "sweep"}
    if not isinstance(fields.get("sweep"), Mapping) or not fields["sweep"]:
        raise DecidendiError("config: sweep: must be a table of keys, each with a list of values")
    axes = dict(_dotted(fields["sweep"]))
    variants = axes.pop("variants", None)
    if variants is not None and not _all_named(variants):
        raise DecidendiError("config: sweep.variants: must be a list of tables, each with a name")
    for key, values in axes.items():
        if not isinstance(values, list | tuple) or not values:
            raise DecidendiError(f"config: sweep.{key}: must be a list of values")
    axes = {key: values for key, values in axes.items() if key not in fixed}

    runs: dict[str, dict[str, Any]] = {}
    for variant, values in ((one, row) for one in variants or [{}] for row in product(*axes.values())):
        chosen = dict(zip(axes, values, strict=True))
        parts = [f"{key.rpartition('.')[2]}={_word(value)}" for key, value in chosen.items()]
        # A name starts with none of what hides a folder, or makes a formula in a spreadsheet.
        name = (
            ",".join([_word(variant["name"]), *parts] if variant else parts)[:_LONGEST_NAME].lstrip(".+-=,")
            or "run"
        )
        # Some file systems do not tell letter cases apart.
        if name.casefold() in map(str.casefold, runs):
            raise DecidendiError(f"config: sweep: two runs would be named {name!r}")
        if len(runs) == MOST_RUNS:
            raise DecidendiError(f"config: sweep: makes more than {MOST_RUNS:,} runs")
        runs[name] = overridden(base, dict(_dotted(variant)) | chosen | dict(fixed) | {"name": name})
    return runs


def extended(fields: dict[str, Any], path: Path, read: Callable[[Path], dict[str, Any]]) -> dict[str, Any]:
    """The fields of the file at `path`, over those of the file beside it that `extends` names."""
    if "extends" not in fields:
        return fields
    if not isinstance(name := fields["extends"], str):
        raise DecidendiError(f"{path}: extends: must be the name of another config")
    try:
        base = read(path.parent / name)
    except RecursionError:
        raise DecidendiError(f"{path}: extends itself") from None
    return _merged(base, {key: value for key, value in fields.items() if key != "extends"})


def overridden(fields: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of `fields` with each dotted key of `changes` set."""
    result = copy.deepcopy(dict(fields))
    for key, value in changes.items():
        *tables, last = key.split(".")
        table = result
        for name in tables:
            table = table.setdefault(name, {})
            if not isinstance(table, dict):
                raise DecidendiError(f"config: {key}: {name} is not a table")
        table[last] = value
    return result


def _merged(base: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    tables = (key for key in own if isinstance(own[key], Mapping) and isinstance(base.get(key), Mapping))
    return {**base, **own, **{key: _merged(base[key], own[key]) for key in tables}}


def _all_named(variants: object) -> bool:
    return (
        isinstance(variants, list | tuple)
        and bool(variants)
        and all(isinstance(one, Mapping) and one.get("name") for one in variants)
    )


def _dotted(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads a dotted key without quotes as tables within tables."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _dotted(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _word(value: object) -> str:
    """A value as part of a folder's name."""
    if isinstance(value, list | tuple):
        return "+".join(map(_word, value)) or "none"
    if isinstance(value, Mapping):
        return _word(list(value.values()))
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return re.sub(r"[^\w.+-]+", "-", text).strip(".") or "none"
