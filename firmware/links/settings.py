"""The `[mqtt]` and `[[webhooks]]` settings. No complaint here repeats a value that may hold a secret."""

import re
import ssl
from collections.abc import Iterable, Iterator
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationInfo, field_validator

from firmware.game.cues import CueKind
from firmware.game.text import one_line
from firmware.validation import StrictModel
from rules import InputError
from rules.errors import advice, quoted

PLAIN_PORT, TLS_PORT = 1883, 8883
LONGEST_NAME = 64
LONGEST_SECRET = 2000
MOST_WEBHOOKS = 20


def _private_text(typed: Any) -> str:
    if not isinstance(typed, str) or not 0 < len(typed) <= LONGEST_SECRET or not typed.isprintable():
        raise InputError(f"It must be text in quotes, on one line, of 1 to {LONGEST_SECRET} characters.")
    return typed


def _is_host(name: str) -> bool:
    try:
        return bool(re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", name) or ip_address(name))
    except ValueError:
        return False


def _host(typed: Any) -> str:
    if not _is_host(name := _private_text(typed).strip()):
        raise InputError(
            'Give the name or address alone, such as "192.168.1.10". '
            "The port, the user name and TLS have settings of their own."
        )
    return name


def _box_id(typed: str) -> str:
    if not re.fullmatch(rf"[A-Za-z0-9_-]{{1,{LONGEST_NAME}}}", typed):
        raise InputError(f'Use 1 to {LONGEST_NAME} letters (A to Z), digits, - and _, such as "box1".')
    return typed


def _topic_level(typed: str) -> str:
    if not re.fullmatch(rf"[^/+#]{{1,{LONGEST_NAME}}}", name := one_line(typed)) or not name.isprintable():
        raise InputError(f"Use 1 to {LONGEST_NAME} characters, and none of / + #.")
    return name


def _url(typed: Any) -> str:
    url = _private_text(typed).strip()
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and _is_host(parts.hostname or "") and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError('It must be a whole web address, such as "http://192.168.1.10:14999/won".')
    return url


def event_names(typed: Any, puzzles: Iterable[str]) -> tuple[str, ...]:
    known = [*map(str, CueKind), *(f"solved:{name}" for name in puzzles), "lost:time", "lost:strikes"]
    names = tuple(str(name).strip().lower() for name in (typed if isinstance(typed, list) else [typed]))
    if not names:
        raise InputError('Name at least one event, such as ["won"].')
    for name in names:
        if name not in known:
            raise InputError(f"There is no event {quoted(name)}. {advice(name, known)}")
    return names


def webhook_tables(typed: Any) -> list[Any]:
    tables = typed if isinstance(typed, list) else [typed]
    if not all(isinstance(table, dict) for table in tables):
        raise InputError("Give each webhook a table of its own, headed [[webhooks]], with a url and events.")
    if len(tables) > MOST_WEBHOOKS:
        raise InputError(f"There are {len(tables)} webhooks. Keep at most {MOST_WEBHOOKS}.")
    return tables


def tls_context(ca_file: Path | None) -> ssl.SSLContext:
    """It checks the broker's certificate and name, against this authority or else the system's."""
    context = ssl.create_default_context(cafile=ca_file)
    # Python 3.13 would turn down the home-made authorities that 3.11 and Mosquitto's own clients accept.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context


TopicLevel = Annotated[str, AfterValidator(_topic_level)]


class MqttSettings(StrictModel):
    host: Annotated[str, BeforeValidator(_host)] | None = Field(
        None, title="Broker", description="The broker's name or address. Without one, MQTT is off."
    )
    port: int | None = Field(None, ge=1, le=65535, description="Left out, it is 1883, or 8883 with TLS.")
    id: Annotated[str, AfterValidator(_box_id)] = Field(
        "box1",
        coerce_numbers_to_str=True,
        title="Box id",
        description="The box's name in topics. Each box needs its own.",
    )
    username: Annotated[str, BeforeValidator(_private_text)] | None = Field(
        None, title="User name", description="The user name that the broker asks for."
    )
    password: Annotated[SecretStr, BeforeValidator(_private_text)] | None = Field(
        None, description="That user's password."
    )
    tls: bool = Field(
        False, title="TLS", description="Encrypt the connection, and check the broker's certificate."
    )
    ca_file: Path | None = Field(
        None,
        title="Certificate authority",
        description="The PEM file of your own certificate authority, relative to the settings file. "
        "Left out, the system's authorities are trusted.",
    )
    home_assistant: bool = Field(
        False, title="Home Assistant", description="Announce the box to Home Assistant."
    )
    xcape_room: TopicLevel | None = Field(
        None,
        title="xcape.io room",
        description="The room's name in xcape.io. Without one, that dialect is off.",
    )
    xcape_prop: TopicLevel | None = Field(
        None, title="xcape.io prop", description="The prop's name in xcape.io. Left out, it is the id."
    )

    @field_validator("password")
    @classmethod
    def _has_a_user(cls, password: SecretStr | None, info: ValidationInfo) -> SecretStr | None:
        if password and info.data.get("username", "refused already") is None:
            raise InputError("A password needs a user name. Set `mqtt.username` too.")
        return password

    @field_validator("ca_file")
    @classmethod
    def _is_an_authority(cls, typed: Path | None, info: ValidationInfo) -> Path | None:
        """The validation context is the settings file's folder."""
        if typed is None:
            return None
        if info.data.get("tls") is False:
            raise InputError("It is only used with TLS. Add `tls = true`.")
        path = Path(info.context or "", typed).absolute()
        try:
            tls_context(path)
        except ssl.SSLError:
            raise InputError(f"{path} holds no certificate. Give the authority's PEM file.") from None
        except OSError as error:
            raise InputError(
                f"{path} cannot be read: {error.strerror}. A relative path starts at the settings file."
            ) from None
        return path

    @property
    def broker_port(self) -> int:
        return self.port or (TLS_PORT if self.tls else PLAIN_PORT)

    def warnings(self) -> Iterator[str]:
        if not self.host and self.model_fields_set:
            names = ", ".join(f"`{name}`" for name in sorted(self.model_fields_set))
            yield f"[mqtt] has no effect ({names}), because it has no host. Set `mqtt.host`."
        if self.xcape_prop and not self.xcape_room:
            yield "`mqtt.xcape_prop` has no effect, because `mqtt.xcape_room` is not set."
        if self.port == (PLAIN_PORT if self.tls else TLS_PORT):
            yield f"Port {self.port} is usually {'not ' * self.tls}for TLS. Check `mqtt.port` and `mqtt.tls`."


class Webhook(StrictModel):
    url: Annotated[SecretStr, BeforeValidator(_url)] = Field(
        title="Address", description="The address to call."
    )
    events: tuple[str, ...]
    method: Literal["POST", "GET"] = Field(
        "POST", description="POST sends the event as JSON. GET calls the address just as it is written."
    )
    timeout_seconds: float = Field(5, ge=0.1, le=60, description="How long one try may take.")
    retries: int = Field(2, ge=0, le=5, description="How many more tries follow a failure.")
