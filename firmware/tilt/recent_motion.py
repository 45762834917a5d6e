"""The sensor's last minute, for a report of a bug."""

from collections import deque
from struct import Struct

from firmware.shared_types import MotionSample
from firmware.tilt.calibration import Calibration
from firmware.tilt.trace import HEADER, format_sample

SECONDS = 60
MOST_SAMPLES = 6400
MOST_LISTENINGS = 20
_PACKED = Struct("d6f")


class RecentMotion:
    """A ring of 200 KB, where the samples themselves would take 2 MB. One thread adds, and never waits."""

    def __init__(self) -> None:
        self._ring = bytearray(MOST_SAMPLES * _PACKED.size)
        self._added = 0
        self._latest = float("-inf")
        self._listenings: deque[float] = deque(maxlen=MOST_LISTENINGS)

    def add(self, sample: MotionSample) -> None:
        place = self._added % MOST_SAMPLES * _PACKED.size
        _PACKED.pack_into(self._ring, place, sample.t, *sample.accel, *sample.gyro)
        self._added += 1
        self._latest = sample.t

    def note_listening(self) -> None:
        """The box has begun to listen, which a replay must be told."""
        self._listenings.append(self._latest)

    def trace(self, calibration: Calibration) -> str | None:
        """The minute up to the latest sample, as `tiltyard record` writes it. None if there are too few."""
        rows = sorted(_PACKED.iter_unpack(self._ring[: self._added * _PACKED.size]))
        rows = [row for row in rows if row[0] >= rows[-1][0] - SECONDS]
        if len(rows) < 2:
            return None
        start = rows[0][0]
        listenings = (t - start for t in self._listenings.copy() if t >= start)
        notes = (f"# The box began to listen: --select-at {t:.2f}" for t in listenings)
        samples = (calibration.corrected(MotionSample(row[0] - start, row[1:4], row[4:])) for row in rows)
        return "\n".join([*notes, HEADER, *map(format_sample, samples), ""])
