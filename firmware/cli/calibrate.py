from math import degrees
from pathlib import Path

import click

from firmware.cli.options import config_option, sim_option, state_dir_option
from firmware.cli.sensor_reader import SensorReader, open_sensor
from firmware.settings.model import load_settings
from firmware.state_paths import database_path
from firmware.store import Store
from firmware.tilt.poses import SECONDS_TO_POSE, LyingFlat, StandingUp


@click.command()
@sim_option
@config_option
@state_dir_option
def calibrate(simulated: bool, config: Path | None, state_dir: Path) -> None:
    """Find how the tilt sensor is mounted, and measure its bias.

    Stop the prop first: it reads the calibration when it starts.
    """
    with open_sensor(load_settings(config), simulated) as sensor:
        click.echo(f"Found an {sensor.imu.chip} at 0x{sensor.imu.address:02X}.")
        _ask(sensor, f"1. {LyingFlat.request}", grip=0)
        flat = LyingFlat().find_in(sensor.samples(SECONDS_TO_POSE))
        _ask(sensor, f"2. {StandingUp.request}", grip=90)
        calibration = StandingUp(flat).find_in(sensor.samples(SECONDS_TO_POSE))
    with Store(database_path(state_dir, simulated), exclusive=True) as store:
        store.commit({"calibration": calibration.to_record()})
    click.echo(f"Mounting: {calibration.mounting}")
    click.echo(f"Gyro bias: {', '.join(f'{degrees(rate):+.2f}' for rate in flat.gyro)} °/s")
    click.echo(f"Saved in {store.path}")


def _ask(sensor: SensorReader, request: str, grip: float) -> None:
    if sensor.hand:
        click.echo(f"{request} The simulated hand does so.")
        sensor.hand.hold(grip, seconds=1)
    else:
        click.prompt(f"{request} Then press Enter", default="", show_default=False, prompt_suffix=". ")
