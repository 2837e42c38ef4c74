#!/usr/bin/env python3
"""Builds the release archive for this machine's platform, and prints its path."""

import argparse
import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COPIED = ["README.md", "LICENSE", "docs", "examples", "policies/support", "schemas"]
COMPLETIONS = {"bash": "tiltyard.bash", "zsh": "_tiltyard", "fish": "tiltyard.fish"}
NOTICE_NAMES = ("LICENSE", "LICENCE", "COPYING", "NOTICE", "UNLICENSE", "COPYRIGHT")


def output(*command: str | Path) -> str:
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def build() -> Path:
    messages = output("cargo", "build", "--release", "--locked", "--message-format=json")
    built = [json.loads(line).get("executable") for line in messages.splitlines()]
    return Path([path for path in built if path][-1])


def notices(platform: str) -> str:
    """The licences of what is linked in, most of which ask to be passed on with it."""
    tree = output("cargo", "tree", "--locked", "--edges=normal", "--prefix=none", "--format={p}")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = output(
        "cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={platform}"
    )
    users: dict[str, list[str]] = {}
    for package in json.loads(metadata)["packages"]:
        if not package["source"] or (package["name"], f"v{package['version']}") not in linked:
            continue
        files = sorted(Path(package["manifest_path"]).parent.iterdir())
        files = [it for it in files if it.is_file() and it.name.upper().startswith(NOTICE_NAMES)]
        texts = [file.read_text(errors="replace").strip() for file in files]
        for text in texts or ["These packages name their licence, and carry no copy of it."]:
            name = f"{package['name']} {package['version']} ({package['license']})"
            users.setdefault(text, []).append(name)
    return "".join("\n".join(["=" * 79, *names, "", text, "", ""]) for text, names in users.items())


def lay_out(folder: Path, binary: Path, platform: str) -> None:
    for name in output("git", "ls-files", "-z", *COPIED).rstrip("\0").split("\0"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    output("strip", "-o", folder / "tiltyard", binary)
    (folder / "completions").mkdir()
    for shell, name in COMPLETIONS.items():
        (folder / "completions" / name).write_text(output(binary, "completions", shell))
    (folder / "THIRD-PARTY-LICENCES.txt").write_text(notices(platform))


def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "target/dist", help="the folder for it")
    parser.add_argument("--binary", type=Path, help="pack this one, and build none")
    arguments = parser.parse_args()
    binary = arguments.binary.resolve() if arguments.binary else build()
    platform = output("rustc", "--print=host-tuple").strip()
    name = f"tiltyard-{output(binary, '--version').split()[1]}-{platform}"
    archive = arguments.out / f"{name}.tar.gz"
    arguments.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / name
        lay_out(folder, binary, platform)
        with tarfile.open(archive, "w:gz", compresslevel=6) as packed:
            packed.add(folder, name, filter=anonymous)
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    Path(f"{archive}.sha256").write_text(f"{digest}  {archive.name}\n")
    print(archive)


if __name__ == "__main__":
    main()
