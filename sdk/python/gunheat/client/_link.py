"""A WebSocket that reconnects whenever it breaks, until the server says that retrying cannot help."""

import contextlib
import json
import logging
import random
import threading
import time
from collections.abc import Callable, Generator
from typing import Any
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from ._errors import ApiError

_log = logging.getLogger("gunheat.client")

# The server speaks every 15 s at least, so a longer silence is a connection that died without closing.
_SILENCE_SECONDS = 20
_MAX_MESSAGE_BYTES = 64 << 20
_FINAL_CLOSES = {4400: "the server refused the request", 4401: "you are signed out", 4404: "there is no such battle"}


class Link:
    def __init__(self, url: str, token: str | None, patience: float | None) -> None:
        self._url = url
        self._patience = patience
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._closed = threading.Event()
        self._socket: ClientConnection | None = None
        self._failures = 0

    def messages(self, query: Callable[[], dict[str, Any]]) -> Generator[dict[str, Any], None, None]:
        """Yields the server's messages. `query` gives each new connection's parameters, which say where to resume."""
        lost_at = None
        while not self._closed.is_set():
            try:
                with self._connect(query()) as self._socket:
                    while not self._closed.is_set():
                        message = json.loads(self._socket.recv(_SILENCE_SECONDS))
                        lost_at = None
                        yield message
            except (OSError, WebSocketException) as error:
                _raise_if_final(error)
                lost_at = lost_at or time.monotonic()
                if self._patience is not None and time.monotonic() - lost_at >= self._patience:
                    raise ApiError(f"no answer from the server for {self._patience} s: {error}") from error
                self._back_off(error)

    def _connect(self, query: dict[str, Any]) -> Any:
        url = f"{self._url}?{urlencode({name: value for name, value in query.items() if value is not None})}"
        # Pings are off: the answer would queue behind the frames that a slow reader has yet to take.
        return connect(
            url, additional_headers=self._headers, max_size=_MAX_MESSAGE_BYTES, ping_interval=None, close_timeout=0.5
        )

    def _back_off(self, error: Exception) -> None:
        if not self._closed.is_set():
            _log.warning("the connection was lost, and will be tried again: %s", error)
        seconds = min(0.25 * 2 ** min(self._failures, 5), 5)
        # The wait varies, so that a gateway's spectators do not all return at once.
        self._closed.wait(seconds * random.uniform(0.5, 1))
        self._failures += 1

    def progress(self) -> None:
        """Resets the backoff. Call it for real data only, so that a server which greets and hangs up is spared."""
        self._failures = 0

    def close(self) -> None:
        self._closed.set()
        if self._socket:
            with contextlib.suppress(OSError):
                self._socket.close()


def _raise_if_final(error: Exception) -> None:
    if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code in _FINAL_CLOSES:
        raise ApiError(error.rcvd.reason or _FINAL_CLOSES[error.rcvd.code], error.rcvd.code) from None
    if isinstance(error, InvalidStatus) and error.response.status_code in (400, 401, 403, 404):
        raise ApiError(str(error), error.response.status_code) from None
