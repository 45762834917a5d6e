"""Where the prop keeps what it saves."""

from pathlib import Path


def default_state_dir() -> Path:
    from platformdirs import user_state_path  # Slow to load, and a box is told its folder.

    return user_state_path("tiltyard", appauthor=False)


def database_path(state_dir: Path, simulated: bool) -> Path:
    """The simulator has a database of its own, so that it never spoils a real box's calibration."""
    return state_dir / ("sim.db" if simulated else "tiltyard.db")


def own_settings_path(state_dir: Path, simulated: bool) -> Path:
    """The settings file of a box that is given none."""
    return state_dir / ("settings.toml" if simulated else "tiltyard.toml")


def pending_restore_path(state_dir: Path, simulated: bool) -> Path:
    """What the next start is to restore. Beside it is what earlier restores replaced."""
    return state_dir / ("sim-restores" if simulated else "restores") / "pending.zip"
