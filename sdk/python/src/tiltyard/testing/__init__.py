"""Test an agent against the real `tiltyard` program. With pytest, ask for the `yard` fixture."""

from ._records import Approval, Episode, RecordedCall, Run, Trace
from ._yard import Yard

__all__ = ["Approval", "Episode", "RecordedCall", "Run", "Trace", "Yard"]
