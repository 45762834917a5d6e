"""The page of the room's own look, and its routes, on a running box."""

from io import BytesIO

from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.room.samples import RED, near, phone_photo, sent
from tests.support.browser import PHONE, eventually_on
from tests.support.server import eventually

LOOK = "/api/console/look"
STRIKE = "/api/guest/box/sound/strike"


def picture(server, path):
    return Image.open(BytesIO(server.get(path).body)).convert("RGB")


def on_the_box(server):
    return picture(server, "/api/sim/screen.png")


def alike(one, other):
    """The panel has 5 or 6 bits a color."""
    return max(most for _, most in ImageChops.difference(one, other).getextrema()) <= 8


def choose(page, button, name, content):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).press("Enter")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def test_the_preview_is_what_the_box_shows_at_once_and_after_a_restart(serve):
    server = serve()
    ours = server.get(STRIKE).body
    assert server.post(f"{LOOK}/picture/idle", phone_photo()).json["files"]["picture/idle"] == "yours"
    assert server.post(f"{LOOK}/sound/strike", sent("tone.mp3")).status == 200
    preview = picture(server, f"{LOOK}/picture/idle?title=The+Crypt")
    assert near(preview.getpixel((160, 80)), RED) and preview != picture(server, f"{LOOK}/picture/idle")
    assert server.post("/api/settings", {"look": {"title": "The Crypt"}}).json["restart_for"] == []
    eventually(lambda: alike(on_the_box(server), preview))
    server.kill()
    server.start()
    eventually(lambda: alike(on_the_box(server), preview))
    assert server.get(STRIKE).body == server.get(f"{LOOK}/sound/strike").body != ours
    assert server.request("DELETE", f"{LOOK}/sound/strike").json["files"]["sound/strike"] == "ours"
    assert server.get(STRIKE).body == ours


def test_what_is_refused_changes_nothing(serve):
    server = serve(password="operator-only")
    before = server.post(f"{LOOK}/sound/win", sent("tone.ogg")).json, server.get(f"{LOOK}/sound/win").body
    huge = {"Authorization": "Bearer operator-only", "Content-Length": str(1 << 30)}
    replies = [
        server.post(f"{LOOK}/sound/win", b"", huge),
        server.post(f"{LOOK}/sound/win", sent("long.ogg")),
        server.post(f"{LOOK}/sound/victory", sent("tone.mp3")),
        server.post(f"{LOOK}/sound/win", sent("tone.mp3"), {}),
        server.get(f"{LOOK}/picture/win?title={'x' * 25}"),
    ]
    assert [reply.status for reply in replies] == [400, 400, 404, 401, 400]
    assert "over 25 MB" in replies[0].json["error"]
    assert (server.get(LOOK).json, server.get(f"{LOOK}/sound/win").body) == before


def test_an_owner_changes_all_three_by_keyboard_on_a_phone_and_goes_back(serve, visit):
    server = serve()
    page = visit(f"{server.url}/console/look", PHONE)
    idle, loop = page.locator('[data-slot="picture/idle"]'), page.locator('[data-slot="sound/static"]')
    choose(page, "Replace the idle picture", "hall.heic", b"\0\0\0\x18ftypheic")
    expect(idle.get_by_role("alert")).to_contain_text("HEIC")
    choose(page, "Replace the idle picture", "hall.jpg", phone_photo())
    expect(idle).to_contain_text("The box now uses hall.jpg.")
    shown = Image.open(BytesIO(idle.locator("img").screenshot())).convert("RGB")
    assert near(shown.getpixel((160, 80)), RED)

    title, words = page.get_by_label("Title", exact=True), page.locator("#words")
    title.fill(too_long := "The Crypt of the Very Last King")
    title.press("Enter")
    expect(words.get_by_role("alert")).to_contain_text("“Title”")
    expect(title).to_have_value(too_long)
    title.fill("<b>Crypt</b>")
    title.press("Enter")
    expect(words).to_contain_text("Saved.")

    choose(page, "Replace the sound: While tilting", "wind.mp3", sent("tone.mp3"))
    expect(loop).to_contain_text("Yours")
    loop.get_by_role("button", name="Play").press("Enter")
    loop.get_by_role("button", name="Stop").press("Enter")
    expect(loop.get_by_role("button", name="Play")).to_be_visible()

    (server.state_dir / "room" / "sound-static.wav").write_bytes(b"RIFF")
    page.reload()
    expect(title).to_have_value("<b>Crypt</b>")
    expect(loop).to_contain_text("Your file is damaged, so the box uses ours.")
    assert [rule["id"] for rule in Axe().run(page).response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.get_by_role("button", name="Use ours for the idle picture").press("Enter")
    expect(page.get_by_role("button", name="Replace the idle picture")).to_be_focused()
    eventually_on(page, lambda: not near(on_the_box(server).getpixel((160, 80)), RED))
