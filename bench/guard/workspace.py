"""Where the public data is found and the prepared inputs are kept."""

import hashlib
import json
import pickle
import shutil
import tarfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from model import Skipped

T = TypeVar("T")


@dataclass(frozen=True)
class Workspace:
    data: Path | None
    folder: Path

    def public(self, name: str) -> Path:
        if self.data is None:
            raise Skipped("set TILTYARD_DATA to the folder of public data")
        if not (self.data / name).is_file():
            raise Skipped(f"{self.data / name} is missing")
        return self.data / name

    def prepared(self, name: str, sources: list[Path], prepare: Callable[[Path], T]) -> T:
        """What `prepare` makes in a folder, reused until the sources or this code change."""
        folder = self.folder / "inputs" / name
        digest = hashlib.sha256(bytes(folder))
        for file in [*sources, *sorted(Path(__file__).parent.glob("*.py"))]:
            digest.update(file.read_bytes())
        index = folder / f"{digest.hexdigest()}.pickle"
        if index.exists():
            kept: T = pickle.loads(index.read_bytes())
            return kept
        if folder.exists():
            shutil.rmtree(folder)
        folder.mkdir(parents=True)
        made = prepare(folder)
        partial = index.with_suffix(".partial")
        partial.write_bytes(pickle.dumps(made))
        partial.rename(index)
        return made


def members(archive: Path) -> Iterator[tuple[Path, bytes]]:
    """The name and content of each file in a tar archive."""
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.isfile() and (content := tar.extractfile(member)):
                yield Path(member.name), content.read()


def write_json(file: Path, value: object) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(value), encoding="utf-8")
    return file
