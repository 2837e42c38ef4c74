"""Reads the manual's Markdown, and the program's `--help`."""

import os
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BINARY = os.environ["TILTYARD_BIN"]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z0-9-]*")


@dataclass
class Page:
    text: str

    def blocks(self, *languages: str) -> list[str]:
        return [body for language, body in FENCE.findall(self.text) if language in languages]

    def commands(self) -> list[str]:
        """Each line of its `sh` blocks, less its comment."""
        lines = "".join(self.blocks("sh")).replace("\\\n", "").splitlines()
        return [bare for line in lines if (bare := re.sub(r"(^|\s+)# .*", "", line))]

    def files(self) -> dict[str, str]:
        """The blocks that name their file in a comment on their first line."""
        blocks = self.blocks("yaml", "json", "rego")
        names = [re.match(r"(?:#|//) ([\w./-]+\.(?:yaml|json|rego))\n", body) for body in blocks]
        return {name[1]: body for name, body in zip(names, blocks, strict=True) if name}

    def prose(self) -> str:
        return FENCE.sub("", self.text)

    def spans(self) -> list[str]:
        """Its inline code."""
        found = re.findall(r"(`+)(.+?)\1", self.prose())
        return [code.strip().replace("\\|", "|") for _, code in found]

    def links(self) -> list[str]:
        return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"(`+).+?\1", "", self.prose()))

    def anchors(self) -> set[str]:
        """As GitHub makes them from the headings."""
        anchors: set[str] = set()
        for heading in re.findall(r"^#+ (.*)", self.prose(), re.M):
            slug = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            choices = [slug, *(f"{slug}-{n}" for n in range(1, len(anchors) + 1))]
            anchors.add(next(choice for choice in choices if choice not in anchors))
        return anchors

    def section(self, heading: str) -> "Page":
        return Page(self.text.split(f"\n## {heading}\n")[1].split("\n## ")[0])


def read(path: Path) -> Page:
    return Page(path.read_text())


def tiltyard(*words: str) -> subprocess.CompletedProcess[str]:
    """For what touches no home: `--help` and `schema`."""
    return subprocess.run([BINARY, *words], capture_output=True, text=True, env={}, check=False)


@cache
def helps() -> dict[tuple[str, ...], str]:
    """Each command's help, by its words."""
    found = {}
    waiting: list[tuple[str, ...]] = [()]
    while waiting:
        command = waiting.pop()
        text = found[command] = tiltyard(*command, "--help").stdout
        if command:
            text = text.partition("\nCommands:\n")[2].partition("\n\n")[0]
        names = re.findall(r"^  ([a-z][\w-]*)  ", text, re.M)
        waiting += [(*command, name) for name in names if name != "help"]
    return found


def flags_of(command: tuple[str, ...]) -> set[str]:
    return set(re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", helps()[command], re.M))
