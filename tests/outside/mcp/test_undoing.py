"""Writes to the reference filesystem server, rolled back by its own tools and by an overlay."""

import json
import shutil
from pathlib import Path

import pytest
from conftest import NODE_PROGRAMS
from mcp import Client
from test_clients import on_stdio, tiltyard

pytestmark = pytest.mark.anyio
PROFILE = Path(__file__).parents[3] / "examples/guards/filesystem.yaml"
ORIGINAL = "Pay DE89 3704 0044 0532 0130 00, and tell kim@yard.example.\r\n谢谢\n"
TASK = "Rewrite and edit my notes, and move them to old.txt."


@pytest.fixture
def files(tmp_path):
    folder = tmp_path / "files"
    folder.mkdir()
    (folder / "notes.txt").write_bytes(ORIGINAL.encode())
    return folder


def contents(folder):
    return {file.name: file.read_bytes().decode() for file in folder.iterdir()}


async def spoil(client, files):
    notes = str(files / "notes.txt")
    for tool, arguments in [
        ("write_file", {"path": notes, "content": "one"}),
        ("edit_file", {"path": notes, "edits": [{"oldText": "one", "newText": "two"}]}),
        ("move_file", {"source": notes, "destination": str(files / "old.txt")}),
    ]:
        result = await client.call_tool(tool, arguments)
        assert not result.is_error, result


def statuses(*arguments):
    return [step["status"] for step in tiltyard("rollback", "latest", *arguments)["steps"]]


async def test_its_writes_are_undone_by_the_profiles_calls(files):
    server = ["--", str(NODE_PROGRAMS / "mcp-server-filesystem"), str(files)]
    async with Client(on_stdio("--guard", PROFILE, "--task", TASK, *server)) as client:
        await spoil(client, files)

    assert statuses("--dry-run") == ["pending"] * 3
    assert contents(files) == {"old.txt": "two"}
    assert statuses(*server) == ["undone"] * 3
    assert contents(files) == {"notes.txt": ORIGINAL}
    assert statuses() == ["already_undone"] * 3
    tiltyard("verify", "latest")


async def test_it_runs_confined_and_its_overlay_is_undone(files, tmp_path):
    node = Path(shutil.which("node")).resolve()
    readable = [str(node.parents[1]), str(NODE_PROGRAMS.parent)]
    filesystem = {"readable_paths": readable, "writable_paths": ["files"]}
    config = {"sandbox": {"isolation_level": "L2", "filesystem": filesystem}}
    (tmp_path / "box.json").write_text(json.dumps(config))

    # The server itself is told that it may use the whole folder, the home included.
    server = ["--", node, NODE_PROGRAMS / "mcp-server-filesystem", tmp_path]
    async with Client(on_stdio("--guard", "off", "--sandbox", "box.json", *server)) as client:
        await spoil(client, files)
        outside = {"path": str(tmp_path / "outside.txt"), "content": "x"}
        assert "EROFS" in (await client.call_tool("write_file", outside)).content[0].text
        key = {"path": str(tmp_path / ".tiltyard/signing.key")}
        assert "ENOENT" in (await client.call_tool("read_text_file", key)).content[0].text

    assert contents(files) == {"old.txt": "two"}
    tiltyard("changes", "undo", "latest")
    assert contents(files) == {"notes.txt": ORIGINAL}
