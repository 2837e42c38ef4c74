"""Delivers what side-car mode has left in its spool, to TILTYARD_URL with TILTYARD_TOKEN."""

import argparse
import sys

from ._delivery import deliver_segments
from ._errors import TiltyardError
from ._http import Fault
from ._settings import Settings
from ._spool import SET_ASIDE, owner_of, segments


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tiltyard", description=__doc__)
    parser.add_argument("command", choices=["flush"])
    parser.add_argument("--spool", metavar="DIR", help="by default, the one that the SDK uses")
    parser.add_argument(
        "--adopt",
        action="store_true",
        help="also deliver what was spooled under other tokens, as this token's",
    )
    arguments = parser.parse_args()
    settings = Settings(spool=arguments.spool)
    folder = settings.spool_folder()
    try:
        server = settings.server()
        owner = "*" if arguments.adopt else owner_of(server.identity)
        print(f"Events delivered: {deliver_segments(server, segments(folder, owner))}")
    except (TiltyardError, Fault, OSError) as why:
        print(f"error: {why}", file=sys.stderr)
        return 2 if isinstance(why, TiltyardError) else 1
    if rejected := segments(folder, suffix=SET_ASIDE):
        print(f"Files of lines that cannot be recorded, in {folder}: {len(rejected)}")
    if left := segments(folder):
        print(f"Files left in {folder}: {len(left)}")
        print("hint: they are being written, or are another token's (--adopt)", file=sys.stderr)
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
