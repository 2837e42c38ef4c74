"""JSON over HTTP. It uses no proxy and follows no redirect, so a token goes only where meant."""

import functools
import http.client
import json
import ssl
import time
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, urlsplit

from ._errors import TiltyardError

Json = Any

MESSAGE_LIMIT = 32 << 20
RETRY_PAUSES = (0.1, 0.4, 1.0)


class Fault(Exception):
    """A request failed. `status` is None when no usable reply came."""

    def __init__(self, why: str, status: int | None = None) -> None:
        super().__init__(why)
        self.status = status

    @property
    def may_pass(self) -> bool:
        return self.status is None or self.status >= 500 or self.status in (408, 429)

    @property
    def is_about_the_body(self) -> bool:
        return self.status in (400, 409, 413, 422)


def encode(value: Json) -> bytes:
    # A lone surrogate is not JSON, and becomes `?`. Arguments that hold one never get this far.
    return json.dumps(value, ensure_ascii=False, allow_nan=False).encode(errors="replace")


def trace_path(name: str, route: str) -> str:
    return f"/api/v1/traces/{quote(name, safe='')}/{route}"


class Endpoint:
    def __init__(self, url: str, token: str | None, timeout: float) -> None:
        self._token = (token or "").strip()
        self._timeout = timeout
        # Neither is quoted in an error, since either may hold a secret.
        if not (self._token.isascii() and self._token.isprintable()):
            raise TiltyardError("the token has odd characters: `tiltyard tokens issue` makes one")
        try:
            self._url = urlsplit(url.strip())
            self._host, self._port = self._url.hostname or "", self._url.port
        except ValueError:
            self._host = ""
        if not self._host or self._url.scheme not in ("http", "https"):
            raise TiltyardError("the server's URL is not one: write it like http://127.0.0.1:7470")

    @property
    def identity(self) -> str:
        """Whose traces its requests reach."""
        return self._token or self._url.geturl()

    @property
    def address(self) -> str:
        return self._url.netloc.rpartition("@")[2]

    def ask(self, path: str, body: Json = None, key: str | None = None) -> Json:
        """Tries again for a moment, which `key` makes safe for a request that changes things."""
        deadline = time.monotonic() + self._timeout
        headers = {"Idempotency-Key": key} if key else {}
        for pause in RETRY_PAUSES:
            try:
                return self.ask_once(path, body, headers)
            except Fault as fault:
                if not fault.may_pass or time.monotonic() + pause > deadline:
                    raise
            time.sleep(pause)
        return self.ask_once(path, body, headers)

    def ask_once(self, path: str, body: Json, headers: Mapping[str, str] | None = None) -> Json:
        """A GET if there is no body."""
        data = None if body is None else encode(body)
        if data and len(data) > MESSAGE_LIMIT:
            raise Fault(f"it is larger than {MESSAGE_LIMIT >> 20} MiB", 413)
        sent = {"Content-Type": "application/json", **(headers or {})}
        if self._token:
            sent["Authorization"] = f"Bearer {self._token}"
        target = self._url.path.rstrip("/") + path
        target += f"?{self._url.query}" if self._url.query else ""
        try:
            status, content = self._exchange(target, data, sent)
        except (OSError, http.client.HTTPException) as error:
            raise Fault(f"no answer from Tiltyard at {self.address} ({error})") from None
        try:
            reply = json.loads(content)
        except ValueError:
            reply = None
        if status != 200:
            raise Fault(_complaint(reply) or f"{self.address} answered HTTP {status}", status)
        if not isinstance(reply, dict):
            raise Fault(f"what answers at {self.address} is not Tiltyard")
        return reply

    def _exchange(
        self, target: str, data: bytes | None, headers: dict[str, str]
    ) -> tuple[int, bytes]:
        connection = (
            http.client.HTTPSConnection(
                self._host, self._port or 443, timeout=self._timeout, context=_tls()
            )
            if self._url.scheme == "https"
            else http.client.HTTPConnection(self._host, self._port or 80, timeout=self._timeout)
        )
        try:
            connection.request("GET" if data is None else "POST", target, data, headers)
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()


@functools.cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _complaint(reply: Json) -> str | None:
    match reply:
        case {"error": {"message": str(message), "hint": str(hint)}}:
            return f"{message} ({hint})"
        case {"error": {"message": str(message)}}:
            return message
    return None
