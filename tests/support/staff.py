"""Someone who runs the opening check on a box, with its page open, on virtual time."""

from firmware.runtime.opening_check import SECONDS_BETWEEN_TAPS

DATE = "2027-03-01T09:00:00+00:00"


class Staff:
    def __init__(self, box):
        self.box = box

    @property
    def status(self):
        return self.box.prop.opening_check.status

    @property
    def walk(self):
        return self.status["walk"]

    @property
    def step(self):
        return self.walk["step"] and self.walk["step"]["step"]

    @property
    def last(self):
        return self.status["last"]

    def having(self, status):
        results = (self.walk or self.last)["results"]
        return [result["step"] for result in results if result["status"] == status]

    def tap(self, *actions, turn=None, date=DATE):
        for action in actions:
            self.wait(SECONDS_BETWEEN_TAPS + 0.02)
            done = self.box.prop.opening_check.submit(action, turn or (self.walk and self.walk["turn"]), date)
            self.box.step()
            done.result(timeout=0)

    def wait(self, seconds):
        """With the page open."""
        for part in [1] * int(seconds) + [seconds % 1]:
            self.box.prop.opening_check.seen = True
            self.box.wait(part)

    def skip_to(self, step):
        if not self.walk:
            self.tap("begin")
        while self.step != step:
            self.tap("skip")

    def carry_on(self):
        """Do as the page says, and answer from the bench, until a step fails or none is left."""
        for _ in range(200):
            if not self.walk["taking"]:
                return self.walk["step"]
            self.wait(0.3)
            if self.walk["taking"]:
                self._do(self.walk["question"], "".join(self.walk["words"][-1:]))
        raise AssertionError(f"stuck at {self.walk}")

    def _do(self, question, words):
        verb, what, *_ = [*words.lower().replace(",", "").split(), "", ""]
        if question:
            self.tap(f"answer {self._answer(question['text'])}")
        elif verb == "press":
            self.box.press(what)
        elif verb == "tilt":
            self.box.tilt(what)

    def _answer(self, question):
        bench = self.box.bench
        if "color" in question:
            lit = zip(("red", "green", "blue"), bench.pixels.monitor, strict=True)
            return next((name for name, level in lit if level), "dark")
        if question.startswith(("Lay", "Stand")):
            bench.hand.hold(90 * question.startswith("Stand"), seconds=1)
            self.wait(1)
            return "done"
        seen = {
            "card": lambda: self.box.screen().getpixel((20, 80)) == (255, 0, 0),
            "winning sound": lambda: "win" in self.box.sounds(),
            "hold": lambda: bench.lock_energized,
            "Does it open": lambda: not bench.lock_energized,
            "spring": lambda: self.box.ever_energized,
        }
        return "yes" if all(look() for words, look in seen.items() if words in question) else "no"
