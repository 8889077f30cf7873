"""Results as Markdown."""

from collections.abc import Callable, Iterable, Sequence

from entrant import Result

OURS = "decidendi"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


def rates(
    results: Sequence[Result], unit: str, rate: Callable[[float], float], against: Result | None = None
) -> str:
    """A row for each setting that ran, and then why the others did not. `rate` is given the seconds."""
    header, rows = ["entrant", "settings", unit], []
    exact = against.probabilities if against else None
    for one in (one for one in results if one.seconds):
        rows.append([one.entrant, one.setting, figure(rate(one.seconds))])
        if exact:
            rows[-1].append(f"{max(abs(a - b) for a, b in zip(exact, one.probabilities, strict=True)):.6f}")
    if exact:
        header.append(f"largest difference from the probabilities of {against.entrant}, {against.setting}")
    failures = [f"- Not run: {one.entrant}, {one.setting}: {one.failure}." for one in results if one.failure]
    return "\n\n".join(filter(None, [table(header, rows), "\n".join(failures)]))


def find(results: Sequence[Result], entrant: str, kind: str) -> Result | None:
    return next((one for one in results if (one.entrant, one.kind) == (entrant, kind) and one.seconds), None)


def ratios(
    work: str, seconds: float | None, results: Sequence[Result], kinds: Sequence[str]
) -> list[list[str]]:
    """How many times as long as `seconds` each peer takes, at its defaults and at its best of those kinds."""
    rows = []
    for peer in dict.fromkeys(one.entrant for one in results if one.entrant != OURS):
        ran = [one for one in results if one.entrant == peer and one.seconds]
        best = min((one for one in ran if one.kind in kinds), key=lambda one: one.seconds, default=None)
        times = (
            figure(one.seconds / seconds) if one and seconds else "no figure"
            for one in (find(results, peer, "defaults"), best)
        )
        rows.append([work, peer, *times, best.setting if best else ""])
    return rows
