"""What is in the manual: every puzzle's chapter, as the templates see it, and the pictures."""

from collections.abc import Collection, Sequence
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from firmware.game.answers import REST_AFTER_ANSWER
from firmware.game.buttons import HOLD_SECONDS
from firmware.puzzles import PUZZLES
from firmware.puzzles.chapter import Chapter, Job, ManualPart, Tasks
from firmware.shared_types import Button
from firmware.show.painting import Painter
from firmware.show.scene import Header, NoFlash, Scene
from rules import SHORT_LEVELS, Difficulty, Direction, InputError, Puzzle, house, worked_steps
from rules.errors import quoted
from rules.language import ENGLISH, cache_by_language, current_language, speaking
from rules.steps import by_section

_PICTURES_WITH_WORDS = ("screen", "banner", "tall-banner")


def chapters() -> dict[str, Chapter]:
    return {name: kind.chapter for name, kind in PUZZLES.items() if kind.chapter}


def parts_of(puzzles: Collection[str], level: Difficulty = Difficulty.NORMAL) -> tuple[ManualPart, ...]:
    chosen = (chapter for name, chapter in chapters().items() if name in puzzles)
    return tuple(part for chapter in chosen for part in chapter.parts_on(level))


def jobs_of(puzzles: Collection[str], level: Difficulty) -> tuple[Job, ...]:
    """To be dealt round the readers, one at a time, in this order."""
    return tuple(job for name, each in chapters().items() if name in puzzles for job in each.jobs(level))


class Share(NamedTuple):
    """What one reader has."""

    parts: tuple[ManualPart, ...] = ()
    jobs: tuple[tuple[str, Job], ...] = ()
    """Each with its puzzle's name."""

    @property
    def tasks(self) -> dict[str, Tasks]:
        """By puzzle."""
        tasks: dict[str, dict[str, list[int]]] = {}
        for name, job in sorted(self.jobs, key=lambda each: each[1].number):
            tasks.setdefault(name, {}).setdefault(job.task, []).append(job.number)
        return {name: tasks[name] for name in chapters() if name in tasks}

    @property
    def cards(self) -> list[str]:
        """The puzzles of whose cards they have all or some."""
        return [
            name for name, each in chapters().items() if name in self.tasks or each.card.part in self.parts
        ]


def share_of(ids: Collection[str], puzzles: Collection[str], level: Difficulty) -> Share:
    """From the ids of parts and jobs. Whoever has all of a puzzle's, of either kind, has simply its parts."""
    parts: list[ManualPart] = []
    jobs: list[tuple[str, Job]] = []
    for name in filter(puzzles.__contains__, chapters()):
        its_parts, its_jobs = parts_of([name], level), jobs_of([name], level)
        if all(part.id in ids for part in its_parts) or all(job.id in ids for job in its_jobs):
            parts += its_parts
        else:
            parts += (part for part in its_parts if part.id in ids)
            jobs += ((name, job) for job in its_jobs if job.id in ids)
    return Share(tuple(parts), tuple(jobs))


def facts() -> dict[str, object]:
    """What every template of the manual and of practice knows."""
    return {
        "book": chapters(),
        "all_parts": {part.id: part for part in parts_of(PUZZLES)},
        "numbers": {part: n for chapter in chapters().values() for n, part in enumerate(chapter.parts, 1)},
        "tasks": {},
        "directions": tuple(Direction),
        "rest_seconds": REST_AFTER_ANSWER,
        "lesson_seconds": round(HOLD_SECONDS[Button.PASS]),
    } | {name: fact for chapter in chapters().values() for name, fact in chapter.facts.items()}


def card_values(level: Difficulty, puzzles: Collection[str], house_number: int) -> dict[str, object]:
    shown = [name for name in chapters() if name in puzzles]
    return facts() | {"level": level, "levels": SHORT_LEVELS, "shown": shown, "house": house(house_number)}


def book_values(parts: Sequence[ManualPart], solved: Sequence[Puzzle] = ()) -> dict[str, object]:
    """For a book of these parts, which works through the puzzles given, or else the chapters' examples."""
    solved = solved or [chapter.example for chapter in chapters().values()]
    steps = [step for puzzle in solved for step in worked_steps(puzzle)]
    every_part = parts_of(chapters())
    shares = {name: [part for part in parts if part in each.parts] for name, each in chapters().items()}
    return facts() | {
        "parts": parts,
        "chapters": {name: share for name, share in shares.items() if share},
        "solutions": {name: each for puzzle in solved for name, each in puzzle.solutions.items()},
        "notes": {name: note for puzzle in solved for name, note in notes_of(puzzle).items()},
        "working": {part: by_section(s for s in steps if s.id in part.teaches) for part in every_part},
    }


def notes_of(puzzle: Puzzle) -> dict[str, object]:
    """What belongs in each of the worksheets' boxes, by the box's name."""
    sheets = (chapters()[name].notes(solution) for name, solution in puzzle.solutions.items())
    return {f"{owner}.{key}": note for each in sheets for owner in each for key, note in each[owner].items()}


def png_of(kind: str, name: str) -> bytes:
    """One with no words on it is kept once, for all languages."""
    with speaking(current_language() if kind in _PICTURES_WITH_WORDS else ENGLISH):
        return _png(kind, name)


@cache_by_language(maxsize=128)
def _png(kind: str, name: str) -> bytes:
    file = BytesIO()
    _draw(kind, name).save(file, "PNG")
    return file.getvalue()


def _draw(kind: str, name: str) -> Image.Image:
    """With the screen's own art."""
    for chapter in chapters().values():
        if draw := chapter.pictures.get(kind) or chapter.card.pictures.get(kind):
            return draw(name)
        if kind == "screen" and (body := chapter.screens.get(name) or chapter.card.screens.get(name)):
            flashes = (each.flash for each in chapters().values() if each.flash)
            header = Header(19 * 60 + 30, False, 1, 0, 3, next(flashes, NoFlash.ABSENT))
            return Painter().paint(Scene(body, header, marble=(0, 0)))
    raise InputError(f"The manual has no picture {quoted(f'{kind}/{name}')}.")
