"""Where the server is, and how to deal with it."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from ._errors import TiltyardError
from ._http import Endpoint

Mode = Literal["guard", "sidecar"]

DEFAULT_URL = "http://127.0.0.1:7470"


@dataclass(frozen=True)
class Settings:
    """What `configure` was given. The environment fills in the rest."""

    url: str | None = None
    token: str | None = field(default=None, repr=False)
    mode: Mode | None = None
    spool: str | os.PathLike[str] | None = None
    timeout: float = 30.0
    approval_wait: float = 0.0

    def server(self, token: str | None = None) -> Endpoint:
        url = self.url or os.environ.get("TILTYARD_URL") or DEFAULT_URL
        return Endpoint(url, token or self.token or os.environ.get("TILTYARD_TOKEN"), self.timeout)

    def is_sidecar(self) -> bool:
        mode = self.mode or os.environ.get("TILTYARD_MODE") or "guard"
        if mode not in ("guard", "sidecar"):
            raise TiltyardError(f"{mode!r} is not a mode: use `guard` or `sidecar`")
        return mode == "sidecar"

    def spool_folder(self) -> Path:
        state = os.environ.get("XDG_STATE_HOME") or "~/.local/state"
        folder = self.spool or os.environ.get("TILTYARD_SPOOL") or f"{state}/tiltyard/spool"
        # Unlike pathlib's, this does not raise for a user who has no home.
        return Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111


def world_url() -> str | None:
    """Set by `tiltyard run --agent exec:…`. It outranks every setting, so a test does no harm."""
    return os.environ.get("TILTYARD_MCP_URL") or None
