"""Markdown for the results."""

from collections.abc import Iterable

# Timings on a shared machine vary by this much, so growth within it counts as none.
FLAT = 1.5


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def section(title: str, method: str) -> None:
    print(f"\n## {title}\n\n{method}", flush=True)


def table(head: list[str], rows: Iterable[Iterable[str | float]]) -> None:
    print(f"\n| {' | '.join(head)} |\n|---|{'--:|' * (len(head) - 1)}")
    for row in rows:
        cells = (cell if isinstance(cell, str) else figure(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def at_least(what: str, value: float, bound: float, unit: str) -> list[str]:
    result = "met" if value >= bound else "**missed**"
    return [what, f"{figure(value)}{unit}", f"at least {figure(bound)}{unit}", result]


def at_most(what: str, value: float, bound: float, unit: str) -> list[str]:
    result = "met" if value <= bound else "**missed**"
    return [what, f"{figure(value)}{unit}", f"at most {figure(bound)}{unit}", result]


def targets(*rows: list[str]) -> None:
    table(["Target", "Measured", "Bound", "Result"], rows)
