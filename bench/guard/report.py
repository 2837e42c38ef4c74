"""Prints the figures, as Markdown or as JSON."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field

from model import Figure, Miss

REQUEST_WIDTH = 600


@dataclass
class Results:
    # Each guard's figures. All guards have the same rows, in the same order.
    figures: dict[str, list[Figure]]
    skipped: dict[str, str] = field(default_factory=dict)
    failed: dict[str, str] = field(default_factory=dict)


def as_json(results: Results) -> str:
    figures = [
        {"guard": guard, **asdict(figure), "met": figure.met}
        for guard, column in results.figures.items()
        for figure in column
    ]
    document = {"figures": figures, "skipped": results.skipped, "failed": results.failed}
    return json.dumps(document, indent=2)


def as_markdown(results: Results) -> str:
    header = ["Figure", "Target", *(f"`{guard}`" for guard in results.figures)]
    rows = [
        [row[0].name, str(row[0].target or ""), *map(_cell, row)]
        for row in zip(*results.figures.values(), strict=True)
    ]
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]
    lines += [f"\nSkipped {name}: {why}" for name, why in results.skipped.items()]
    lines += [f"\nFailed {name}: {why}" for name, why in results.failed.items()]
    for guard, column in results.figures.items():
        for figure in column:
            if figure.misses:
                lines += [f"\n## {figure.name} (`{guard}`): {len(figure.misses)} to look at"]
                lines += _misses(figure.misses)
    return "\n".join(lines)


def _cell(figure: Figure) -> str:
    share = f" ({figure.count / figure.total:.1%})" if figure.total else ""
    verdict = {None: "", True: " met", False: " **not met**"}[figure.met]
    return f"{figure.count}/{figure.total}{share}{verdict}"


def _misses(misses: list[Miss]) -> list[str]:
    """Grouped by task, then by request, then by what happened, so that nothing is said twice."""
    tasks: dict[tuple[str, str], dict[tuple[str, ...], list[str]]] = defaultdict(dict)
    for miss in misses:
        tasks[miss.task, miss.request].setdefault(tuple(miss.details), []).append(miss.source)
    lines = []
    for (task, request), alike in sorted(tasks.items()):
        request = " ".join(request.split())
        cut = "…" if len(request) > REQUEST_WIDTH else ""
        lines.append(f"\n**{task}** {request[:REQUEST_WIDTH]}{cut}".rstrip())
        for details, sources in alike.items():
            lines += [f"- {source}" for source in sources]
            lines += [f"  - {detail}" for detail in details]
    return lines
