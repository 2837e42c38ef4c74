"""Serves the instant model until Ctrl-C, and prints Tiltyard's commands, to profile them."""

import argparse
import shlex
import signal
from contextlib import suppress

from harnesses import Tiltyard
from instant_model import serving
from part_episodes import MORE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=0)
    with serving(parser.parse_args().port) as model, suppress(KeyboardInterrupt):
        for harness, episodes in MORE.items():
            if isinstance(harness, Tiltyard):
                model.scripts[harness.model_name] = harness.script()
                line = shlex.join(map(str, harness.command(episodes)))
                print(f"OPENAI_BASE_URL={model.url} {line}", flush=True)
        signal.pause()


if __name__ == "__main__":
    main()
