"""Knowing when to stop: on Ctrl+C, when the system asks, or if the game's thread fails."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class StopSignal:
    def __init__(self) -> None:
        self.ended = self.by_a_signal = False
        self.at_once: Callable[[], None] = lambda: None
        """Called as soon as the end is known, however long start-up still takes to notice."""
        self._events = asyncio.get_running_loop()
        self._ended = asyncio.Event()
        self._error: BaseException | None = None
        for number in STOP_SIGNALS:
            if signal.getsignal(number) is signal.SIG_IGN:
                continue  # As under nohup.
            try:
                self._events.add_signal_handler(number, self._hear_signal)
            except NotImplementedError:  # Windows.
                signal.signal(number, lambda *_: self._hear_signal())

    def end(self, error: BaseException | None = None) -> None:
        """From any thread."""
        self.ended, self._error = True, self._error or error
        self.at_once()
        with suppress(RuntimeError):  # The event loop has closed already.
            self._events.call_soon_threadsafe(self._ended.set)

    async def wait(self) -> None:
        await self._ended.wait()
        if self._error:
            raise self._error

    def _hear_signal(self) -> None:
        self.by_a_signal = True
        self.end()
