"""The joined model of the settings, and reading and writing its file."""
