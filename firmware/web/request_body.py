"""Reading what a request carries."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TypeVar

from aiohttp import web
from pydantic import ValidationError

from firmware.validation import StrictModel, explain
from rules import InputError
from rules.json_text import parse_json

LARGEST_BODY = 16 * 1024
BODY_SECONDS = 5.0
UPLOAD_SILENCE_SECONDS = 20.0
Shape = TypeVar("Shape", bound=StrictModel)


async def read_body(request: web.Request) -> bytes:
    if (request.content_length or 0) > LARGEST_BODY:
        raise _too_large()
    with _arriving():
        async with asyncio.timeout(None if request.content.is_eof() else BODY_SECONDS):
            return await request.read()


async def receive_file(request: web.Request, file: IO[bytes], largest: int, too_large: str) -> None:
    """A body that may be too large to hold in memory."""
    if (request.content_length or 0) > largest:
        raise InputError(too_large)
    while True:
        with _arriving():
            async with asyncio.timeout(UPLOAD_SILENCE_SECONDS):
                chunk = await request.content.readany()
        if not chunk:
            return
        if file.tell() + len(chunk) > largest:
            raise InputError(too_large)
        await asyncio.to_thread(file.write, chunk)


@contextmanager
def _arriving() -> Iterator[None]:
    try:
        yield
    except web.HTTPRequestEntityTooLarge:
        raise _too_large() from None
    except TimeoutError:
        raise web.HTTPRequestTimeout(text="The request's body did not arrive. Send it again.") from None
    except (web.RequestPayloadError, ConnectionError):
        raise InputError("The request's body is cut short or wrongly encoded.") from None


def _too_large() -> web.HTTPError:
    return web.HTTPRequestEntityTooLarge(
        LARGEST_BODY, text=f"The request is larger than {LARGEST_BODY // 1024} KB. Send less."
    )


async def read_json(request: web.Request) -> object:
    return parse_json(await read_body(request))


async def read_as(request: web.Request, shape: type[Shape]) -> Shape:
    return validated(await read_json(request), shape)


def validated(message: object, shape: type[Shape]) -> Shape:
    if not isinstance(message, dict):
        raise InputError(f"Send a JSON object with {', '.join(shape.model_fields)}.")
    try:
        return shape.model_validate(message)
    except ValidationError as error:
        raise InputError(explain(error.errors()[0], shape)) from None
