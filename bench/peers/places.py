"""Where the programs and the scratch folders are."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Json = dict[str, Any]
HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
INSTALLS = ROOT / "target/peers"
RULES = HERE / "rules"
SCENARIO = HERE / "lend-ladder.yaml"
BINARY = Path(os.environ.get("TILTYARD_BIN") or ROOT / "target/release/tiltyard").resolve()


def peer_python(peer: str) -> Path:
    return INSTALLS / peer / "bin/python"


@contextmanager
def scratch() -> Iterator[Path]:
    # Not in /tmp, which may be in memory.
    INSTALLS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=INSTALLS, prefix="scratch-") as name:
        yield Path(name)
