"""What may be sent, and what converting it may cost."""

MB = 1024 * 1024
LARGEST_FILE = 25 * MB
TOO_LARGE = f"That file is over {LARGEST_FILE // MB} MB. Send a smaller one."
MOST_MEGAPIXELS = {"JPEG": 65, "progressive JPEG": 13, "PNG": 13, "WebP": 5}
"""Only a plain JPEG can be shrunk while it is decoded, and a WebP takes four times a PNG's memory."""
LONGEST_SIDE = 20_000
MOST_MEMORY = 180 * MB
MOST_SECONDS = 60
REFUSED = 3
"""The converter's exit status when its output is a refusal."""


class RefusedError(Exception):
    """Why a file cannot be used, for its owner."""
