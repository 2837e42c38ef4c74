"""What the manual's prose names exists: commands, flags, links, and the offered surface."""

import json
import re
import shlex
from pathlib import Path

import pytest
from manual import FLAG, PAGES, ROOT, Page, flags_of, helps, read, tiltyard
from setups import OTHER_PROGRAMS_FLAGS

# Values for the placeholders that the program would refuse as it parses.
VALUES = {"SHELL": "bash", "N": "1", "TIME": "1s", "DAYS": "1", "SHARE": "0.1", "FORMAT": "gate"}
COMPATIBILITY = read(ROOT / "docs/compatibility.md")


def command_problem(span: str) -> str | None:
    """`tiltyard …` is parsed by the program. Of `run --flag`, the flag must be that command's."""
    is_whole = span.startswith("tiltyard ")
    own = re.split(r" --(?: |$)", span.removeprefix("tiltyard "))[0]
    command = max((c for c in helps() if tuple(own.split()[: len(c)]) == c), key=len)
    if command and (unknown := set(FLAG.findall(own)) - flags_of(command)):
        return f"`{span}`: {' '.join(command)} has no {unknown.pop()}"
    if not is_whole:
        return None
    words = [VALUES.get(word, word) for word in shlex.split(re.sub(r"[][…]", "", own))]
    # A flag may be named without its value.
    words = words[:-1] if words and FLAG.fullmatch(words[-1]) and command else words
    parsed = tiltyard(*words, "--help")
    return f"`{span}`: {parsed.stderr}" if parsed.returncode else None


def link_problem(link: str, path: Path) -> str | None:
    if re.match(r"https?://", link):
        return None
    file, _, anchor = link.partition("#")
    target = path.parent / file if file else path
    if not target.exists() or (anchor and anchor not in read(target).anchors()):
        return f"{link} leads nowhere"
    return None


def problems(path: Path) -> list[str]:
    page = read(path)
    known = {flag for command in helps() for flag in flags_of(command)}
    known |= set(" ".join(OTHER_PROGRAMS_FLAGS.values()).split())
    found = [
        *(command_problem(span) for span in set(page.spans())),
        *(f"no command has {flag}" for flag in set(FLAG.findall(page.text)) - known),
        *(link_problem(link, path) for link in page.links()),
    ]
    return [f"{path.name}: {problem}" for problem in found if problem]


def test_commands_flags_and_links_exist() -> None:
    found = [problem for path in PAGES for problem in problems(path)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "text",
    [
        "`tiltyard polcy check`",
        "`tiltyard policy chekc`",
        "`tiltyard schema gates`",
        "`check --trials 3`",
        "| `--exit-code` |",
        "[a](missing.md)",
        "[a](#missing)",
    ],
)
def test_a_broken_mention_is_caught(text: str, tmp_path: Path) -> None:
    page = tmp_path / "page.md"
    page.write_text(f"# Title\n\n`tiltyard policy check`, `--html` and [this](#title).\n\n{text}\n")
    assert len(problems(page)) == 1


def rows(page: Page) -> list[list[list[str]]]:
    """The inline code in each cell of each row of its tables."""
    lines = [line for line in page.text.splitlines() if line.startswith("| `")]
    return [[Page(cell).spans() for cell in line.split("|")[1:-1]] for line in lines]


def test_the_offered_commands_are_the_programs() -> None:
    listed = {
        words
        for commands, subcommands in rows(COMPATIBILITY.section("Commands"))
        for command in commands
        for words in [(command,), *((command, sub) for sub in subcommands)]
    }
    assert listed == set(helps()) - {()}


def test_the_offered_routes_are_the_openapi_documents() -> None:
    paths = json.loads(tiltyard("schema", "openapi").stdout)["paths"]
    listed = {
        (method.lower(), under.rstrip("/") + path)
        for (under,), routes in rows(COMPATIBILITY.section("The HTTP API"))
        for method, path in map(str.split, routes)
    }
    assert listed == {(method, path) for path in paths for method in paths[path]}


def test_the_offered_file_formats_are_those_with_a_schema() -> None:
    listed = {name for row in rows(COMPATIBILITY.section("File formats")) for name in row[0]}
    assert listed == set(re.findall(r"^ +- ([\w-]+)", helps()[("schema",)], re.M))


def test_every_kind_of_event_is_described() -> None:
    source = (ROOT / "crates/trace/src/event.rs").read_text()
    kinds = re.findall(r'Self::\w+.* => "(\w+)",', source)
    listed = [row[0][0] for row in rows(read(ROOT / "docs/events.md").section("Kinds"))]
    assert sorted(listed) == sorted(kinds)
