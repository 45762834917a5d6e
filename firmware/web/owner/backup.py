"""Making a backup, and restoring one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date
from typing import IO, TYPE_CHECKING

from aiohttp import web

from firmware.web.manual.pages import listed_in
from firmware.web.owner.upkeep import caller_of, changing, upkeep_of
from firmware.web.rendering import page
from firmware.web.request_body import receive_file
from rules import TiltyardError

if TYPE_CHECKING:
    from firmware.backup.backups import Backups, Plan

CHUNK = 256 * 1024
routes = web.RouteTableDef()


@routes.get("/console/backup")
async def backup_page(request: web.Request) -> web.Response:
    backups = await _backups(request)
    replaced = await asyncio.to_thread(lambda: [*backups.replaced()])
    labels = upkeep_of(request).settings.form()["labels"]
    return page("owner/backup.html", replaced=replaced, backups=backups, labels=labels)


@routes.get("/api/backup")
async def backup(request: web.Request) -> web.StreamResponse:
    async with _scratch_file(request) as (backups, file):
        await asyncio.to_thread(backups.write, file)
        return await _send(request, file, f"tiltyard-backup-{date.today()}.zip")


@routes.get("/api/backup/replaced/{number}")
async def replaced(request: web.Request) -> web.StreamResponse:
    kept = {str(number): path for number, path in (await _backups(request)).restores.replaced().items()}
    if not (path := kept.get(request.match_info["number"])):
        raise web.HTTPNotFound(text="That backup is no longer kept.")
    with path.open("rb") as file:
        return await _send(request, file, f"tiltyard-{path.name}")


@routes.post("/api/restore/preview")
async def preview(request: web.Request) -> web.Response:
    async with _upload(request) as file:
        return web.json_response((await _plan(request, file)).preview)


@routes.post("/api/restore")
async def restore(request: web.Request) -> web.Response:
    async with _upload(request) as file, changing(request) as upkeep:
        plan = await _plan(request, file)
        await asyncio.to_thread(upkeep.backups.begin, plan)
        return web.json_response(plan.preview | upkeep.restart(plan.settings))


async def _backups(request: web.Request) -> "Backups":
    return await asyncio.to_thread(lambda: upkeep_of(request).backups)


async def _plan(request: web.Request, file: IO[bytes]) -> "Plan":
    leave_out = [name.strip().lower() for name in listed_in(request, "leave_out") if name.strip()]
    return await asyncio.to_thread(upkeep_of(request).backups.plan, file, leave_out, caller_of(request))


@asynccontextmanager
async def _upload(request: web.Request) -> AsyncIterator[IO[bytes]]:
    async with _scratch_file(request) as (backups, file):
        await receive_file(request, file, backups.largest, backups.too_large)
        yield file


@asynccontextmanager
async def _scratch_file(request: web.Request) -> AsyncIterator[tuple["Backups", IO[bytes]]]:
    backups = await _backups(request)
    try:
        with backups.scratch_file() as file:
            yield backups, file
    except ConnectionError:
        raise
    except OSError as error:
        raise TiltyardError(
            f"The box's disk cannot be used: {error.strerror}. Nothing was changed."
        ) from None


async def _send(request: web.Request, file: IO[bytes], name: str) -> web.StreamResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    response = web.StreamResponse(headers=headers)
    response.content_type, response.content_length = "application/zip", file.seek(0, 2)
    file.seek(0)
    await response.prepare(request)
    while request.method != "HEAD" and (chunk := await asyncio.to_thread(file.read, CHUNK)):
        await response.write(chunk)
    return response
