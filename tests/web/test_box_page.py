"""The page at /box, on phones whose sensors are emulated."""

import asyncio
from functools import partial
from io import BytesIO
from math import dist
from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops
from playwright.async_api import expect

from hw_sim.wiring import DIRECTIONS
from tests.room.samples import tone
from tests.support.fingers import A_BREATH_MS
from tests.support.proxy import Proxy
from tests.support.sensors import INSECURE_NAME, SENSORS, Holder, until, with_phones
from tests.support.simulator import ARROWS

POINTMORE = f'[game]\npuzzles = ["pointmore"]\n[web]\nnames = ["{INSECURE_NAME}"]'
NOTE_LIT_HINGES = """() => {
  window.lit = new Set();
  const note = ({ target: { style, dataset } }) =>
    dataset.hinge && style.getPropertyValue("--hue") === "255 255 255" && lit.add(dataset.hinge);
  new MutationObserver((changes) => changes.forEach(note)).observe(box, { attributes: true, subtree: true });
}"""
SIZES = [(320, 568), (390, 664), (390, 844), (568, 320), (844, 390), (820, 1180), (1366, 768)]


def lend(server):
    """The token that the simulator's "Play on your phone" hands out."""
    return server.post("/api/sim/phone/lend", {}).json["token"]


class Solo(Holder):
    """A player whose phone works the simulator's own game."""

    @classmethod
    async def on(cls, phones, server, site=None, path="/box", **phone):
        phone = await phones.open(f"{site or server.https_url}{path}#{lend(server)}", **phone)
        player = cls(phone, lambda: player.look()["entered"])
        player.server, player.answer = server, server.state["puzzle"].get("directions")
        return player

    def look(self):
        return self.server.state["pointmore"]

    async def start(self, by="Take the box"):
        await self.phone.take_box(by)
        await self.press_select_until(lambda: self.server.state["phase"] == "running")

    async def win(self):
        await self.enter(self.answer)
        assert self.server.state["phase"] == "won"

    async def get_half_way(self):
        """Returns what is entered, with the box still listening."""
        await self.start()
        await self.enter(self.answer[:3])
        await self.listen()
        return self.entered()

    async def stop_listening(self):
        await until(lambda: not self.look()["listening"], "losing the center")


@pytest.mark.parametrize("ios", [False, True], ids=["chrome", "ios"])
@with_phones
async def test_a_game_is_won_by_motion_alone(serve, phones, ios):
    player = await Solo.on(phones, serve(POINTMORE, https=True), ios=ios)
    await player.start()
    await player.win()
    samples = [sample for batch in player.phone.sent for sample in batch["samples"]]
    assert samples[0][1:4] == pytest.approx([0, 5.6, 8.0], abs=0.11), "gravity, at the grip's slant"
    assert 1 < max(abs(rate) for sample in samples for rate in sample[4:]) < 2, "radians a second"
    assert await player.phone.page.evaluate("buzzes.some((pattern) => pattern.length > 8)") is not ios


@with_phones
async def test_the_phone_drops_a_sound_that_the_owner_replaces(serve, phones):
    player = await Solo.on(phones, server := serve(POINTMORE, https=True))
    await player.start()
    heard = "seconds => clips.some(([length]) => Math.abs(length - seconds) < 0.01)"
    await player.phone.page.wait_for_function(heard, arg=0.71)
    assert server.post("/api/console/look/sound/start", tone(2.5)).status == 200
    server.command("pause")
    server.command("resume")
    await player.phone.page.wait_for_function(heard, arg=2.5)


@with_phones
async def test_the_phone_shows_sounds_and_buzzes_as_the_box_does(serve, phones):
    player = await Solo.on(phones, server := serve(POINTMORE, https=True))
    phone, page = player.phone, player.phone.page
    await player.start()
    await page.evaluate(NOTE_LIT_HINGES)
    await player.enter(["down-right", "left"])
    await page.wait_for_function("() => lit.has('left')")
    assert set(await page.evaluate("[...lit]")) == set(player.entered())
    assert await page.evaluate("clips.some(([, looping]) => looping)"), "the hiss of listening"
    assert [pytest.approx(0.4, abs=0.01), False] in await page.evaluate("clips"), "a chime"
    assert [25] in await page.evaluate("buzzes")

    async def patches_add_up():
        wired = Image.open(BytesIO(server.get("/api/sim/screen.png").body)).convert("RGB")
        extremes = ImageChops.difference(wired, await phone.screen()).getextrema()
        return max(most for _, most in extremes) <= 8  # The panel has 5 or 6 bits a color.

    server.command("pause")
    await until(patches_add_up, "the same picture")

    await phone.tap("Options")
    for switch in ("Sound", "Vibration"):
        await asyncio.sleep(A_BREATH_MS / 1000)
        await page.get_by_role("checkbox", name=switch).uncheck()
    await page.reload()
    await phone.has_box()
    await phone.tap("PASS")
    server.command("solve")
    await expect(page.locator("body.over")).to_be_attached()
    assert await page.evaluate("[clips, buzzes]") == [[], []]


@pytest.mark.parametrize("angle", [90, 180, 270])
@with_phones
async def test_up_is_the_top_of_the_picture_whichever_way_the_phone_is_held(serve, phones, angle):
    player = await Solo.on(phones, serve(POINTMORE, https=True), angle=angle)
    await player.start()
    await player.enter(["up", "right", "down-left"])


@with_phones
async def test_a_page_that_rotates_in_mid_tilt_stays_put_on_the_glass_and_carries_on(serve, phones):
    player = await Solo.on(phones, serve(POINTMORE, https=True))
    phone, glass = player.phone, player.phone.page.locator("#glass")
    await player.start()

    async def tilt_so_far_that_it_rotates(direction):
        await expect(phone.page.locator("body.listening")).to_be_attached()
        await phone.lean(direction)
        await phone.turn_screen(90)
        await phone.come_back()

    await Holder(phone, player.entered, tilt_so_far_that_it_rotates).enter(["left"])
    await expect(glass).to_have_css("--turned", "-90deg")
    assert await glass.bounding_box() == {"x": 0, "y": 0, "width": 720, "height": 390}
    # The phone is still upright in the hand, though its page is not.
    await phone.turn_screen(0)
    await player.win()
    await phone.turn_screen(270)
    await expect(glass).to_have_css("--turned", "0deg")
    await expect(glass).to_have_css("width", "720px")


@with_phones
async def test_every_jump_in_the_axes_breaks_the_stream(serve, phones):
    phone = (await Solo.on(phones, serve(POINTMORE, https=True))).phone
    await phone.take_box()

    def broken_at_jumps():
        found, last, broken = [], None, False
        for batch in phone.sent:
            broken |= batch["recenter"]
            for _, *accel, _, _, _ in batch["samples"]:
                if last and dist(last, accel) > 3:
                    found.append(broken)
                last, broken = accel, False
        return found

    async def choose(way):
        await phone.page.locator(f"input[data-tilt-by={way}]").dispatch_event("click")

    jumps = partial(phone.turn_screen, 90), partial(choose, "touch"), partial(choose, "motion")
    for count, jump in enumerate(jumps, 1):
        await phone.sends_more()
        await phone.tap("PASS")  # Batches then go often, so few unsent samples are dropped.
        await jump()
        await until(lambda count=count: len(broken_at_jumps()) == count, "the jump")
    assert broken_at_jumps() == [True] * len(jumps)


@pytest.mark.parametrize("ios", [False, True], ids=["chrome", "ios"])
@with_phones
async def test_a_reload_loses_nothing_and_needs_no_tap(serve, phones, ios):
    player = await Solo.on(phones, serve(POINTMORE, https=True), ios=ios)
    entered = await player.get_half_way()
    await player.phone.page.reload()
    await player.phone.has_box()
    await player.stop_listening()
    await player.phone.turn(90)
    await player.phone.tilt("down")
    await player.phone.sends_more()
    assert player.entered() == entered
    await player.win()


@with_phones
async def test_a_call_loses_nothing_and_enters_nothing(serve, phones):
    player = await Solo.on(phones, serve(POINTMORE, https=True))
    entered, phone = await player.get_half_way(), player.phone
    await phone.hide()
    await phone.tilt("up")
    await phone.lean("left")
    await phone.hide(False)
    await phone.come_back()
    await phone.sends_more()
    assert player.look() == {"solved": False, "listening": False, "entered": entered}
    await player.win()


@with_phones
async def test_a_gap_in_the_network_loses_nothing_and_enters_nothing(serve, phones):
    server = serve(POINTMORE, https=True)
    proxy = Proxy(SimpleNamespace(port=server.https_port))
    try:
        player = await Solo.on(phones, server, proxy.url.replace("http", "https"))
        entered, phone = await player.get_half_way(), player.phone
        proxy.hold()
        await phone.tilt("up")
        await phone.tap("SELECT")  # It would cancel all that is entered.
        await expect(phone.page.get_by_text("Lost touch with the game")).to_be_visible()
        await phone.lean("left")
        proxy.release()
        await phone.has_box()
        await phone.come_back()
        await phone.sends_more()
        assert player.look() == {"solved": False, "listening": False, "entered": entered}
        await player.win()
    finally:
        proxy.close()


@with_phones
async def test_a_game_is_won_though_no_websocket_opens(serve, phones):
    server = serve(POINTMORE)
    proxy = Proxy(server, websockets="hang")
    try:
        player = await Solo.on(phones, server, proxy.url)
        await player.start()
        await player.win()
        await expect(player.phone.page.locator("#monitor")).to_have_css("--hue", "0 255 48")
        assert b"101 Switching" not in proxy.replies
    finally:
        proxy.close()


@with_phones
async def test_a_second_page_gets_the_box_and_the_first_can_take_it_back(serve, phones):
    player = await Solo.on(phones, serve(POINTMORE, https=True))
    entered, first = await player.get_half_way(), player.phone
    second = await phones.open(first.page.url)
    await first.says("The box is open somewhere else")
    await first.shows_nothing()
    await first.tilt("up")
    await first.take_box("Take it back")
    await second.says("The box is open somewhere else")
    assert player.entered() == entered
    await player.win()


@pytest.mark.parametrize(
    ("phone", "reason"),
    [
        ({"lacks": ["gyroscope"]}, "This phone has no gyroscope"),
        ({"lacks": SENSORS}, "No motion is coming through"),
        ({"ios": True, "permission": "denied"}, "Motion was not allowed"),
    ],
    ids=["no gyro", "no sensors", "refused"],
)
@with_phones
async def test_without_motion_the_page_says_why_and_offers_touch(serve, phones, phone, reason):
    player = await Solo.on(phones, serve(POINTMORE, https=True), **phone)
    await player.phone.tap("Take the box")
    await player.phone.says(reason)
    assert not await player.phone.page.evaluate("window.filled"), "the cure is in the address bar"
    await player.start("Tilt by touch")
    assert await player.phone.page.evaluate("window.filled")
    await Holder(player.phone, player.entered, lambda way: player.phone.tap(f"Tilt {way}")).enter(["up-left"])


@with_phones
async def test_with_no_https_the_page_says_so_and_a_game_is_won_by_dragging(serve, phones):
    server = serve(POINTMORE)
    player = await Solo.on(phones, server, f"http://{INSECURE_NAME}:{server.port}")
    phone = player.phone
    await phone.says("Motion needs https")
    await expect(phone.page.get_by_text("--https-port")).to_be_visible()
    await player.start("Tilt by touch")

    async def drag(direction):
        x, y = await phone.middle_of(phone.page.locator("#screen"))
        right, down = (
            ("right" in direction) - ("left" in direction),
            ("down" in direction) - ("up" in direction),
        )
        await phone.touch((x, y))
        await phone.touch((x + 90 * right, y + 90 * down))
        await phone.touch()

    await Holder(phone, player.entered, drag).enter(player.answer)
    assert server.state["phase"] == "won"


@with_phones
async def test_a_page_that_came_over_plain_http_leads_to_https(serve, phones):
    server = serve(POINTMORE, https=True)
    player = await Solo.on(phones, server, f"http://{INSECURE_NAME}:{server.port}")
    await player.phone.tap("Switch to https")
    await player.phone.page.wait_for_url(f"https://{INSECURE_NAME}:{server.https_port}/box#*")
    await player.phone.take_box()


@with_phones
async def test_touch_can_be_chosen_and_worked_by_keys_and_motion_is_then_ignored(serve, phones):
    player = await Solo.on(phones, serve(POINTMORE, https=True), path="/box?touch")
    phone = player.phone
    await player.start()

    async def arrows(direction):
        await phone.page.keyboard.press("+".join(ARROWS[part] for part in direction.split("-")))

    await Holder(phone, player.entered, arrows).enter(list(DIRECTIONS))
    await phone.page.reload()
    await phone.has_box()
    entered = player.entered()
    await player.listen()
    await phone.tilt("up")
    await phone.sends_more()
    assert player.entered() == entered

    await phone.page.locator("#plate").tap()
    await asyncio.sleep(A_BREATH_MS / 1000)
    await phone.page.get_by_role("radio", name="Motion").tap()
    await phone.tap("Done")
    await player.enter(["right"])
    assert player.entered()[: len(entered)] == entered


@with_phones
async def test_a_button_can_be_held_while_another_finger_rests_on_the_case(serve, phones):
    server = serve(POINTMORE, https=True)
    player = await Solo.on(phones, server)
    phone = player.phone
    await phone.take_box()
    palm, thumb = [
        await phone.middle_of(each) for each in (phone.page.locator("#screen"), phone.button("PASS"))
    ]
    await phone.touch(palm)
    await phone.touch(palm, thumb)
    await phone.touch((palm[0], palm[1] - 90), (thumb[0] + 20, thumb[1] + 20))
    await asyncio.sleep(1)
    presses = lambda: [press[1:] for batch in phone.sent for press in batch["presses"]]  # noqa: E731
    assert await until(presses) == [["pass", True]]
    await phone.touch()
    await until(lambda: presses() == [["pass", True], ["pass", False]], "letting go")
    assert await phone.page.evaluate("[visualViewport.scale, scrollY]") == [1, 0]


@with_phones
async def test_the_banners_are_answered_by_thumb_and_a_double_tap_answers_one(serve, phones):
    server = serve('[game]\npuzzles = ["alliances"]', https=True)
    player = await Solo.on(phones, server)
    await player.start()

    def has_answered(count):
        return (banners := server.state["alliances"])["current"] >= count or banners["solved"]

    for done, action in enumerate(server.state["puzzle"]["actions"]):
        place = await player.phone.middle_of(player.phone.button(action.upper()))
        await player.press_until(partial(has_answered, done + 1), partial(player.phone.double_tap, *place))
    assert (server.state["phase"], server.state["strikes"]) == ("won", 0)


@with_phones
async def test_a_double_tap_on_the_welcome_does_not_press_what_lies_under_it(serve, phones):
    player = await Solo.on(phones, serve(POINTMORE, https=True))
    phone = player.phone
    await phone.says("The box is yours")
    x, _ = await phone.middle_of(phone.page.locator("[data-button=select]"))
    _, y = await phone.middle_of(phone.button("Take the box"))
    await phone.double_tap(x, y)
    under = await phone.page.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).closest('button')?.ariaLabel", [x, y]
    )
    await phone.sends_more()
    assert (under, player.server.state["phase"]) == ("SELECT", "ready")


@with_phones
async def test_a_browser_that_cannot_draw_the_box_says_so(serve, phones):
    phone = (await Solo.on(phones, serve(https=True))).phone
    await phone.page.add_init_script("CSS.supports = () => false")
    await phone.page.reload()
    await phone.says("This browser is too old")


@with_phones
async def test_without_a_box_the_page_says_how_to_get_one(serve, phones):
    server = serve(https=True)
    phone = await phones.open(f"{server.https_url}/box")
    await phone.says("This phone has no box")
    await expect(phone.page.get_by_role("link", name="party")).to_have_attribute(
        "href", f"{server.url}/party"
    )
    await phone.page.goto(f"{server.https_url}/box#{lend(server)}")
    await phone.take_box()
    lend(server)
    await phone.says("This phone has no box")
    for mistyped in ("x", "%22%3Cb%3E", "x" * 500):
        await phone.page.goto("about:blank")
        await phone.page.goto(f"{server.https_url}/box#{mistyped}")
        await phone.says("This phone has no box")


@with_phones
async def test_the_box_fills_any_screen_and_nothing_overlaps(serve, phones):
    phone = (await Solo.on(phones, serve(https=True))).phone
    await phone.take_box()
    await phone.devtools.send("Emulation.clearDeviceMetricsOverride")
    for width, height in SIZES:
        await phone.page.set_viewport_size({"width": width, "height": height})
        await expect(phone.page.locator("#glass")).to_have_css("width", f"{width}px")
        parts = await phone.page.locator("#screen, #monitor, #plate, .arcade:visible").evaluate_all(
            "parts => parts.map((part) => part.getBoundingClientRect().toJSON())"
        )
        assert len(parts) == 9
        for number, part in enumerate(parts):
            assert min(part["left"], part["top"], width - part["right"], height - part["bottom"]) > 0
            assert min(part["width"], part["height"]) >= 44
            for other in parts[:number]:
                across = min(part["right"], other["right"]) - max(part["left"], other["left"])
                down = min(part["bottom"], other["bottom"]) - max(part["top"], other["top"])
                assert min(across, down) < 1, (width, height, part, other)
