"""Requests and responses: limits on what comes in, JSON and files going out, and errors as messages."""

import re
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import IO, Any
from urllib.parse import quote

import orjson
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from frameid.corpora.values import json_bytes
from frameid.errors import FrameIdError
from frameid.web.entry import NotReadyError
from frameid.web.shelf import NotFoundError

_LARGEST_BODY = 2_000_000
type Handler = Callable[[Request, bytes], Any]


class TooLargeError(FrameIdError):
    """More bytes than a limit allows."""


_STATUS: dict[type, int] = {NotFoundError: 404, NotReadyError: 409, TooLargeError: 413}


def as_json(value: Any, status: int = 200) -> Response:
    return Response(json_bytes(value, usual=True), status, media_type="application/json")


async def as_message(request: Request, error: Exception) -> Response:
    return as_json({"error": str(error)}, _STATUS.get(type(error), 400))


async def limited(request: Request, most: int, message: str) -> AsyncIterator[bytes]:
    """The body, refused by its stated length or else as soon as it passes `most` bytes."""
    if int(request.headers.get("content-length", 0)) > most:
        raise TooLargeError(message)
    async for chunk in request.stream():
        if (most := most - len(chunk)) < 0:
            raise TooLargeError(message)
        yield chunk


def endpoint(handle: Handler) -> Callable[[Request], Awaitable[Response]]:
    """`handle` gets the body too, and runs on a thread. It returns a response, or a value for JSON."""

    async def respond(request: Request) -> Response:
        message = f"That is over the limit of {_LARGEST_BODY // 10**6} MB."
        body = b"".join([chunk async for chunk in limited(request, _LARGEST_BODY, message)])
        answer = await run_in_threadpool(handle, request, body)
        return answer if isinstance(answer, Response) else as_json(answer)

    return respond


def parsed(body: bytes) -> Any:
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError as error:
        raise FrameIdError(f"The request is not JSON in UTF-8 ({error}).") from None


def file_name(name: str) -> str:
    """A name that stays in its folder, and is not hidden there."""
    return re.sub(r'[\x00-\x1f\x7f/\\:*?"<>|]', "_", name)[-60:].strip(". ") or "file"


def download(name: str, write: Callable[[IO[bytes]], object]) -> Response:
    """Written whole before it is sent, so that an error is a message and not half a file."""
    file = tempfile.TemporaryFile()  # noqa: SIM115

    def blocks() -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(lambda: file.read(2**20), b"")

    try:
        write(file)
    except BaseException:
        file.close()
        raise
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file_name(name))}"}
    return StreamingResponse(blocks(), headers=headers, media_type="application/octet-stream")
