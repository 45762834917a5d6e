"""Words on a page that are rightly not in the pseudo-language."""

NAMES = ("Tiltyard", "Pointmore", "Alliances", "SELECT", "ATTACK", "DEFEND", "PASS")
STATS = ("DEF", "SIZE")
AND_OR = ("kaj", "aŭ")
"""Lists are joined by Babel, which takes the pseudo-language for Esperanto."""
