"""The steps that try a box's parts, which `tiltyard doctor` and the opening check both take."""
