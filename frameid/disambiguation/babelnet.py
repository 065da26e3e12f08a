"""Requests to Babelfy and BabelNet. Each reply is kept, and the key is shown nowhere."""

import logging
import os
from collections.abc import Callable
from typing import Any, Self
from urllib.parse import quote_plus, urlencode

import orjson
import requests
from requests.adapters import HTTPAdapter, Retry

from frameid.errors import FrameIdError
from frameid.journal import Journal

KEY_VARIABLE = "BABELNET_KEY"
_LOGGERS = ("urllib3.connectionpool", "urllib3.connection", "urllib3.util.retry")  # they print addresses


class ServiceError(FrameIdError):
    """The service gave no answer; a later run may get one."""


class Client:
    """Use it in a `with` block. It needs the key only for what `journal` lacks."""

    def __init__(self, journal: Journal, timeout: float = 60, retries: int = 4, backoff: float = 1) -> None:
        self.journal, self.timeout = journal, timeout
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        self._session = requests.Session()  # it asks for gzip, and takes plain replies too
        retry = Retry(
            retries,
            backoff_factor=backoff,
            allowed_methods=None,
            status_forcelist=(429, 500, 502, 503, 504),
            raise_on_status=False,
            respect_retry_after_header=False,  # a spent quota may ask for a day
        )
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, HTTPAdapter(max_retries=retry))

    def __enter__(self) -> Self:
        for name in _LOGGERS:
            logging.getLogger(name).addFilter(self._hide_in_log)
        return self

    def __exit__(self, *error: object) -> None:
        self._session.close()
        for name in _LOGGERS:
            logging.getLogger(name).removeFilter(self._hide_in_log)

    def _hide(self, text: str) -> str:
        return text.replace(self._key, "<key>").replace(quote_plus(self._key), "<key>") if self._key else text

    def _hide_in_log(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self._hide(record.getMessage()), ()
        return True

    def _send(self, method: str, url: str, fields: dict[str, str]) -> tuple[int, bytes]:
        if not self._key:
            raise ServiceError(
                f"Set {KEY_VARIABLE} to your BabelNet key; a free one comes from babelnet.org."
            )
        payload: dict[str, Any] = {"data" if method == "POST" else "params": {**fields, "key": self._key}}
        try:
            reply = self._session.request(method, url, timeout=self.timeout, allow_redirects=False, **payload)
            return reply.status_code, self._hide(reply.content.decode(errors="replace")).encode()
        except requests.RequestException as error:
            reason = self._hide(str(error))
        raise ServiceError(
            f"{url} does not answer ({reason}). Check the network."
        )  # no cause: it has the key

    def ask(self, method: str, url: str, fields: dict[str, str], read: Callable[[Any], Any]) -> Any:
        """`read` of the JSON reply. It raises LookupError, TypeError or ValueError if that is no answer."""
        name = f"{url}?{urlencode(fields)}"
        if (kept := self.journal.get(name)) is not None:
            return read(orjson.loads(kept))
        status, body = self._send(method, url, fields)
        reply = None
        try:
            answer = read(reply := orjson.loads(body))
        except LookupError, TypeError, ValueError, AttributeError:
            if isinstance(reply, dict) and "message" in reply:
                raise ServiceError(
                    f"{url} refused: {reply['message']!r:.300}. A spent daily quota and a wrong key look "
                    f"the same: wait for tomorrow's quota, or check {KEY_VARIABLE}."
                ) from None
        else:
            if status in (200, 400, 404) and (status == 200 or isinstance(reply, dict)):
                self.journal.put(name, body)
                return answer
        raise ServiceError(
            f"{url} gave no usable reply (status {status}: {body[:100]!r}). Check the address."
        )
