"""The recognizer that the prop and `tiltyard replay` both run."""

from dataclasses import replace
from math import degrees, dist, hypot, radians

from firmware.shared_types import MotionSample, Vector
from firmware.tilt.attitude import Attitude, Center
from firmware.tilt.bias import GyroBias
from firmware.tilt.calibration import Calibration
from firmware.tilt.settings import TiltSettings
from firmware.tilt.strokes import Strokes
from firmware.tilt.vectors import GRAVITY, between, degrees_between, minus
from rules import Direction

GAP_SECONDS = 0.04
GAP_DISCOUNT = 0.2
STALL_SECONDS = 0.13
CALM_STALL_SECONDS = 0.25
CALM_STALL_DEGREES = 8.0
WORTH_SAVING = radians(0.2)
BIAS_JUMP = radians(3)
JOLT = 2 * GRAVITY  # from one sample to the next
SHAKING = 3 * GRAVITY


class Tilt:
    """Feed it every sample while listening, and 20 a second or more otherwise.

    `calibration` is replaced only when it is worth saving.
    """

    def __init__(self, settings: TiltSettings, calibration: Calibration) -> None:
        self.threshold = settings.threshold
        self.calibration = calibration
        self.centered = False
        self._bias = GyroBias(calibration.gyro_bias)
        self._last: MotionSample | None = None
        self._attitude: Attitude | None = None
        self._center: Center | None = None
        self._strokes = Strokes(self.threshold)

    @property
    def level(self) -> tuple[float, float]:
        """Degrees toward the right and toward up; zero unless centered."""
        level = self._center.level if self._center else 0j
        return level.real, level.imag

    def center(self) -> None:
        """Start listening. Straight-on is the pose at the next sample, since the last may be stale."""
        self.centered, self._center = True, None
        self._strokes = Strokes(self.threshold)

    def set_sensitivity(self, settings: TiltSettings) -> None:
        if settings.threshold != self.threshold:
            self.threshold, self._strokes = settings.threshold, Strokes(settings.threshold)

    def recalibrate(self, calibration: Calibration) -> None:
        self.calibration, self._bias = calibration, GyroBias(calibration.gyro_bias)
        self.release()
        self.interrupt()

    def release(self) -> None:
        """Stop listening."""
        self.centered, self._center = False, None

    def interrupt(self) -> None:
        """The next sample does not follow on from the last, so the pose is found afresh."""
        self._last = None

    def feed(self, sample: MotionSample) -> Direction | None:
        """The direction that this sample enters, if any."""
        last = self._last
        if not _is_believable(sample) or (last and 0 <= last.t - sample.t < STALL_SECONDS):
            return None
        self._last = sample
        if last and self._attitude and self._can_bridge(last, sample):
            self._turn(self._attitude, last, sample)
        else:
            self._bias.interrupt()
            self._attitude = self._attitude_at(sample)
            if self._center:
                self.release()
        if last and self._center:
            self._center.measure(self._attitude.pose)
            return self._listen(self._center, last, sample)
        if self.centered:
            self._center = Center(self._attitude.pose)
        return None

    def _listen(self, center: Center, last: MotionSample, sample: MotionSample) -> Direction | None:
        seconds = sample.t - last.t
        jolted, shaken = dist(sample.accel, last.accel) > JOLT, hypot(*sample.accel) > SHAKING
        direction = self._strokes.feed(seconds, center.level / self.threshold, jolted, shaken)
        if self._strokes.between_tilts:
            center.follow(seconds, self._strokes.drift * self.threshold)
        return direction

    def _can_bridge(self, last: MotionSample, sample: MotionSample) -> bool:
        seconds = sample.t - last.t
        if 0 < seconds <= STALL_SECONDS:
            return True
        speed = degrees(dist(last.gyro, self._bias.rates) + dist(sample.gyro, self._bias.rates)) / 2
        moved = max(speed * seconds, degrees_between(last.accel, sample.accel))
        return 0 < seconds <= CALM_STALL_SECONDS and moved < CALM_STALL_DEGREES

    def _attitude_at(self, sample: MotionSample) -> Attitude:
        return Attitude(self.calibration.mounting.to_box(sample.accel))

    def _turn(self, attitude: Attitude, last: MotionSample, sample: MotionSample) -> None:
        seconds = sample.t - last.t
        share = self._share_of_gap(last, sample) if self._center and seconds > GAP_SECONDS else 0.5
        gyro = between(last.gyro, sample.gyro, share)
        to_box, rates = self.calibration.mounting.to_box, minus(gyro, self._bias.rates)
        attitude.advance(seconds, to_box(sample.accel), to_box(rates), self.centered)
        self._learn_bias(sample, seconds, gyro)

    def _share_of_gap(self, last: MotionSample, sample: MotionSample) -> float:
        """The later reading's weight. A move that began or ended in the gap did not fill it."""
        before, after = dist(last.gyro, self._bias.rates), dist(sample.gyro, self._bias.rates)
        return 0.5 + GAP_DISCOUNT * (before - after) / (max(before, after) or 1)

    def _learn_bias(self, sample: MotionSample, seconds: float, gyro: Vector) -> None:
        before = self._bias.rates
        self._bias.feed(sample, seconds, gyro, self.centered)
        if self._bias.rates is before:
            return
        if not self.centered and dist(before, self._bias.rates) > BIAS_JUMP:
            self._attitude = self._attitude_at(sample)  # the pose was worked out with the wrong bias
        measured, saved = self._bias.measured, self.calibration.gyro_bias
        if measured and (saved is None or dist(measured, saved) > WORTH_SAVING):
            self.calibration = replace(self.calibration, gyro_bias=measured)


def _is_believable(sample: MotionSample) -> bool:
    """Not the zeros of a brown-out, not beyond any chip's range, and not NaN."""
    return 0.01 < hypot(*sample.accel) < 1000 and hypot(*sample.gyro) < 200 and abs(sample.t) < 1e12
