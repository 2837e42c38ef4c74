"""Each page's `sh` blocks are run in order, as printed, by one bash in an empty folder.

setups.py has what a page takes for granted, and the commands that cannot run here. bin/tiltyard
cuts a large `run`, `check`, `risk`, `attack` or `prove` down to a few episodes.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from manual import BINARY, PAGES, ROOT, Page, read, tiltyard
from setups import NOT_RUN_ANYWHERE, SETUPS, Setup

HERE = Path(__file__).resolve().parent


def fitting(table: dict[str, Any], command: str) -> list[Any]:
    return [value for part, value in table.items() if part in command]


def check_without_running(command: str) -> None:
    words = shlex.split(command)
    for word in words:
        if word.startswith(("bench/", "crates/", "tests/")):
            assert (ROOT / word).exists(), f"there is no {word}: {command}"
    if words[0] == "tiltyard":
        parsed = tiltyard(*words[1:], "--help")
        assert parsed.returncode == 0, f"{command}\n{parsed.stderr}"


def step(command: str, setup: Setup) -> str:
    status = next(iter(fitting(setup.exits, command)), 0)
    for word, value in setup.words.items():
        command = re.sub(rf"(?<!\S){re.escape(word)}(?!\S)", value, command)
    if re.match(r"tiltyard (serve|proxy .*--listen)\b", command):
        port = re.search(r"--listen (?:\S+:)?(\d+)", command)
        start = f"start {port[1] if port else 7470} {shlex.quote(command.removesuffix('&'))}"
        return start if command.endswith("&") else f"{start}; stop"
    if command.startswith("tiltyard proxy"):
        command = f"stand-in host {command}"
    return f"step {status} {shlex.quote(command)}"


def script(page: Page, setup: Setup) -> str:
    commands = page.commands()
    for part in [*setup.before, *setup.exits, *setup.not_run, *setup.words]:
        assert any(part in command for command in commands), f"no command has `{part}` any more"
    lines = [f"source {shlex.quote(str(HERE))}/session.sh", f"must {shlex.quote(setup.first)}"]
    before = dict(setup.before)
    for command in commands:
        if fitting(NOT_RUN_ANYWHERE | setup.not_run, command):
            check_without_running(command)
            continue
        lines += [f"must {shlex.quote(before.pop(p))}" for p in list(before) if p in command]
        lines.append(step(command, setup))
    return "\n".join([*lines, f"must {shlex.quote(setup.last)}"])


def follow(path: Path, setup: Setup, notes: Path) -> None:
    page, folder, home = read(path), notes / "folder", notes / "home"
    for copied in ("examples", "policies/support"):
        shutil.copytree(ROOT / copied, folder / copied)
    for name, text in page.files().items():
        (folder / name).write_text(text)
    home.mkdir()
    (home / ".curlrc").write_text("fail-with-body\nsilent\n")
    (notes / "bin").mkdir()
    programs = [notes / "bin", HERE / "bin", Path(sys.executable).parent, "/usr/bin:/usr/sbin:/bin"]
    env = {
        "PATH": ":".join(map(str, programs)),
        "HOME": home,
        "OPENAI_BASE_URL": "http://127.0.0.1:8080/v1",
        "ANTHROPIC_BASE_URL": "http://127.0.0.1:8080",
        "PYTHONDONTWRITEBYTECODE": "1",
        "TILTYARD_BIN": BINARY,
        **{"ROOT": ROOT, "HERE": HERE, "NOTES": notes, "PAGE": path},
    }
    apart = ["unshare", "--map-current-user", "--keep-caps", "--net", "--mount"]
    with (notes / "said").open("w") as said:
        shell = subprocess.Popen(
            [*apart, "bash", "-c", script(page, setup)],
            cwd=folder,
            env=env,
            stdout=said,
            stderr=said,
            start_new_session=True,
        )
        try:
            shell.wait(timeout=240)
        except subprocess.TimeoutExpired:
            os.killpg(shell.pid, signal.SIGKILL)
    if shell.wait() != 0:
        raise AssertionError((notes / "said").read_text()[-2500:])


@pytest.mark.parametrize("path", [p for p in PAGES if read(p).commands()], ids=lambda p: p.stem)
def test_a_page_can_be_followed(path: Path, tmp_path: Path) -> None:
    follow(path, SETUPS.get(path.stem, Setup()), tmp_path)


def test_a_broken_setup_is_caught(tmp_path: Path) -> None:
    page = tmp_path / "page.md"
    page.write_text("```sh\ntrue\n```\n")
    with pytest.raises(AssertionError, match="in the set-up"):
        follow(page, Setup(last="test 1 = 2; true"), tmp_path)


def test_each_setup_is_of_a_page() -> None:
    assert set(SETUPS) <= {path.stem for path in PAGES if read(path).commands()}


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("tiltyard show latest", "exit status 2"),
        ("export KEY=$(tiltyard kee)", "exit status 2"),
        ("tiltyard serve --guard missing.yaml &", "ended before it listened"),
        ("tiltyard serve &\ncurl localhost:7470/api/v1/runs", "exit status 22"),
        ("tiltyard run --embedder local --seeds 3", "unexpected argument"),
        ("python3 bench/missing.py", "there is no"),
    ],
)
def test_a_broken_command_is_caught(command: str, complaint: str, tmp_path: Path) -> None:
    page = tmp_path / "page.md"
    page.write_text(f"```sh\n{command}\n```\n")
    with pytest.raises(AssertionError, match=complaint):
        follow(page, Setup(), tmp_path)
