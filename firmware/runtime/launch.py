"""What one run of the prop is started with."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from firmware.settings.last_good import LastGood
from firmware.settings.model import Settings
from firmware.shared_types import Health
from firmware.web.https_port import HttpsPort


@dataclass(frozen=True)
class Launch:
    settings: Settings
    simulated: bool
    state_dir: Path
    seed: int | None
    host: str
    port: int
    page_to_open: str | None = None
    https_port: HttpsPort = None
    last_good: LastGood | None = None
    """Without it, the owner's pages cannot change the settings."""
    usual_host: str = ""
    """Where it would listen if the settings did not say."""
    port_is_given: bool = False
    """On the command line, which outranks the settings."""
    restore_failure: str | None = None
    """If this start carried out a restore: why it failed, or nothing."""

    def troubles(self) -> dict[str, Callable[[], Health]]:
        """What went wrong before the start, as parts of the box's health."""
        troubles: dict[str, Callable[[], Health]] = {}
        if (last_good := self.last_good) and last_good.cause:
            troubles["settings"] = lambda: last_good.health
        if self.restore_failure:
            troubles["restore"] = lambda: Health(
                "the restore failed", f"It was undone. {self.restore_failure}"
            )
        return troubles
