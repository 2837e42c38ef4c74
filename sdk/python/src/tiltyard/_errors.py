"""What can go wrong. The text of each is fit to show to the model."""

import logging
from collections.abc import Sequence

log = logging.getLogger("tiltyard")


class TiltyardError(Exception):
    """Raised as itself for a mistake in how the SDK is used."""


class Refused(TiltyardError):
    """The call did not run. `rules` names the parts of the guard that objected."""

    def __init__(self, text: str, rules: Sequence[str] = ()) -> None:
        super().__init__(text)
        self.rules = tuple(rules)


class Held(Refused):
    """The call waits for a person. Made again once `approval` is granted, it runs."""

    def __init__(self, text: str, rules: Sequence[str] = (), approval: str = "") -> None:
        super().__init__(text, rules)
        self.approval = approval


class Unavailable(Refused):
    """The call did not run, because the server could not be asked or would not rule on it."""


class ResultWithheld(TiltyardError):
    """The call did run, but the agent may not read what came of it, or not all of it."""


class ToolError(TiltyardError):
    """A simulated world's tool gave an error."""
