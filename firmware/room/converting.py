"""Converting in a process of its own, so that no file can stall the game or make the service grow."""

import asyncio
import logging
import os
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from pathlib import Path
from typing import IO

from firmware.room.limits import MOST_SECONDS, REFUSED
from firmware.room.slots import LOOKS, Slot
from firmware.room.sound import loudness
from firmware.show.sounds import sound_clips
from rules import InputError

_ROOT = Path(__file__).parents[2]
_ENVIRONMENT = {"SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1", "OPENBLAS_NUM_THREADS": "1"}
log = logging.getLogger(__name__)


async def converted(slot: Slot, file: IO[bytes]) -> bytes:
    """What is to be stored."""
    command = await asyncio.to_thread(command_for, slot)
    file.flush()
    os.lseek(file.fileno(), 0, os.SEEK_SET)
    process = await asyncio.create_subprocess_exec(
        *command, stdin=file, stdout=PIPE, stderr=PIPE, cwd=_ROOT, env=os.environ | _ENVIRONMENT
    )
    try:
        output, errors = await asyncio.wait_for(process.communicate(), MOST_SECONDS)
    except TimeoutError:
        raise InputError(f"Converting that file took over {MOST_SECONDS} s. Send a smaller one.") from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode == REFUSED:
        raise InputError(output.decode())
    if process.returncode:
        log.warning("The converter ended with status %s: %r", process.returncode, errors[-300:])
        raise InputError("The box could not convert that file. Try a smaller one, or another format.")
    return output


def command_for(slot: Slot) -> list[str]:
    command = [sys.executable, "-m", "firmware.room.converter", slot.kind]
    if slot.kind == "sound":
        ours = loudness(sound_clips(LOOKS)[slot.name] / 32768)
        command += [str(slot.seconds), str(ours), "loop" if slot.loops else "once"]
    return command
