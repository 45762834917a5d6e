"""The converter's own process: a file comes in, and what is to be stored goes out, or else a refusal."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from firmware.room.limits import MOST_MEMORY, MOST_SECONDS, REFUSED, RefusedError


def main(kind: str, *terms: str) -> int:
    _give_way()
    try:
        output, status = _convert(kind, *terms), 0
    except RefusedError as refusal:
        output, status = str(refusal).encode(), REFUSED
    except MemoryError:
        output, status = b"That file needs more memory than the box can spare. Send a smaller one.", REFUSED
    sys.stdout.buffer.write(output)
    return status


def _convert(kind: str, *terms: str) -> bytes:
    file = sys.stdin.buffer
    if not (start := file.read(12)):
        raise RefusedError("That file is empty.")
    file.seek(0)
    # Each loads only its own decoders.
    if kind == "picture":
        from firmware.room.picture import screen_from

        return screen_from(file, start)
    from firmware.room.sound import clip_from

    seconds, level, manner = terms
    return clip_from(file, int(seconds), float(level), loops=manner == "loop")


def _give_way() -> None:
    """To the game, in time and in memory."""
    if sys.platform == "win32":
        return
    import resource

    os.nice(5)
    for limit, most in ((resource.RLIMIT_DATA, MOST_MEMORY), (resource.RLIMIT_CPU, MOST_SECONDS)):
        with suppress(ValueError, OSError):  # It is lower already, or this system has no such limit.
            resource.setrlimit(limit, (most, most))
    with suppress(OSError):  # Should memory run out even so, Linux ends this process first.
        Path("/proc/self/oom_score_adj").write_text("1000", encoding="ascii")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
