"""Passwords, TLS, old brokers and broken ones."""

import socket
import socketserver
import subprocess
import sys
import threading
import tomllib
from contextlib import ExitStack, suppress

import pytest
import trustme

from firmware.links import mqtt_connection
from firmware.links.mqtt_connection import Connection
from firmware.links.mqtt_tiltyard import TiltyardTopics
from firmware.links.settings import MqttSettings
from tests.support.server import eventually

COMMAND = "tiltyard/box1/command"
USER = ("room", "sésame ouvre")
LOGIN = f'username = "{USER[0]}"\npassword = "{USER[1]}"\n'


@pytest.fixture
def connect(box):
    with ExitStack() as connections:

        def start(settings):
            mqtt = MqttSettings.model_validate(tomllib.loads(settings)["mqtt"])
            connection = Connection(mqtt, TiltyardTopics(mqtt.id), box.prop)
            connection.start()
            connections.callback(connection.stop)
            return connection

        yield start


@pytest.fixture
def listen():
    """listen(handle): the settings for a server that hands each connection to `handle`."""
    with ExitStack() as servers:

        def start(handle):
            server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), lambda link, *_: handle(link))
            server.daemon_threads = True
            threading.Thread(target=servers.enter_context(server).serve_forever, args=(0.02,)).start()
            servers.callback(server.shutdown)
            return f'[mqtt]\nhost = "127.0.0.1"\nport = {server.server_address[1]}'

        yield start


def health_of(connection):
    eventually(lambda: "connecting" not in connection.health.problem)
    return connection.health


def authority(folder, name="ca.pem"):
    ca = trustme.CA()
    ca.cert_pem.write_to_path(folder / name)
    return ca


def test_a_box_with_a_password_and_its_own_authority_takes_commands(serve, build_broker, tmp_path):
    certificate = authority(tmp_path).issue_cert("127.0.0.1")
    broker = build_broker(users=dict([USER]), certificate=certificate)
    serve(broker.settings(f"{LOGIN}tls = true\nca_file = '{tmp_path / 'ca.pem'}'"))
    room = broker.watch(user=USER, ca_file=tmp_path / "ca.pem")
    room.state()
    room.publish(COMMAND, "start")
    assert room.state(phase="running")["health"]["mqtt"] == "ok"


@pytest.mark.parametrize("login", ["", 'username = "room"\npassword = "hunter2"'])
def test_a_refused_password_is_named_but_not_shown(connect, build_broker, login, caplog):
    health = health_of(connect(build_broker(users=dict([USER])).settings(login)))
    assert health.problem == "MQTT password refused"
    eventually(lambda: "mqtt.password" in caplog.text)
    assert "hunter2" not in caplog.text


@pytest.mark.parametrize(
    ("name", "trusted"), [("127.0.0.1", "other.pem"), ("127.0.0.1", None), ("another.test", "ca.pem")]
)
def test_a_certificate_needs_the_right_authority_and_name(connect, build_broker, tmp_path, name, trusted):
    authority(tmp_path, "other.pem")
    broker = build_broker(certificate=authority(tmp_path).issue_cert(name))
    own = f"ca_file = '{tmp_path / trusted}'" if trusted else ""
    health = health_of(connect(broker.settings(f"tls = true\n{own}")))
    assert health.problem == "MQTT certificate not trusted"
    assert "mqtt.ca_file" in health.cure


def test_the_systems_authorities_are_trusted_by_default(connect, build_broker, tmp_path, monkeypatch):
    broker = build_broker(certificate=authority(tmp_path).issue_cert("127.0.0.1"))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    assert health_of(connect(broker.settings("tls = true"))).ok


def test_tls_on_one_side_only_is_named(connect, build_broker):
    secure = build_broker(certificate=trustme.CA().issue_cert("127.0.0.1"))
    assert "mqtt.tls" in health_of(connect(secure.settings())).cure
    assert "TLS port" in health_of(connect(build_broker().settings("tls = true"))).cure


def test_an_access_list_that_forbids_our_topics_is_named(connect, build_broker):
    connection = connect(build_broker(acl="topic read #").settings())
    eventually(lambda: connection.health.problem == "MQTT topic forbidden")


def test_a_broker_that_retains_nothing_works_and_late_listeners_are_reminded(
    connect, build_broker, monkeypatch, caplog
):
    monkeypatch.setattr(mqtt_connection, "REMINDER_SECONDS", 0.1)
    broker = build_broker(more="retain_available false")
    assert health_of(connect(broker.settings())).ok
    room = broker.watch()
    room.state(phase="ready")
    room.wait_for("tiltyard/box1/availability", "online")
    room.publish(COMMAND, "nonsense")
    assert room.events("refused")
    assert "retain_available true" in caplog.text


def test_a_brokers_reason_for_refusing_is_passed_on(connect, build_broker):
    health = health_of(connect(build_broker(more="max_qos 0").settings()))
    assert (health.problem, "QoS not supported" in health.cure) == ("MQTT broker refuses the box", True)


def test_something_that_is_no_broker_is_tried_again(connect, listen):
    calls = []

    def answer_as_a_web_server(link):
        calls.append(link.recv(1000))
        link.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n" * 10)

    connection = connect(listen(answer_as_a_web_server))
    assert "mqtt.port" in health_of(connection).cure
    eventually(lambda: len(calls) > 2)


def test_a_name_lookup_that_hangs_holds_up_neither_starting_nor_stopping(connect, monkeypatch):
    asked, answer = threading.Event(), threading.Event()

    def look_up(*_):
        asked.set()
        answer.wait()
        raise socket.gaierror("Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    connection = connect('[mqtt]\nhost = "localhost"')
    eventually(asked.is_set)
    connection.stop()
    answer.set()
    assert health_of(connection).problem == "MQTT host not found"


def relay(source, target):
    with suppress(OSError):
        while data := source.recv(4096):
            target.sendall(data)
        target.shutdown(socket.SHUT_RDWR)


@pytest.mark.parametrize("refusal", [b"\x20\x02\x00\x01", b""], ids=["says so", "hangs up"])
def test_on_a_broker_without_mqtt_5_a_retained_command_never_runs_twice(serve, broker, listen, refusal):
    def only_mqtt_3(link):
        hello = link.recv(4096)
        if b"MQTT\x05" in hello:
            link.sendall(refusal)
            return
        with socket.create_connection(("127.0.0.1", broker.port)) as onward:
            onward.sendall(hello)
            threading.Thread(target=relay, args=(onward, link), daemon=True).start()
            relay(link, onward)

    server, room = serve(listen(only_mqtt_3)), broker.watch()
    room.state()
    room.publish(COMMAND, {"command": "add_time", "seconds": 60}, retain=True)
    room.state(seconds_left=1260)
    server.stop()
    server.start()
    assert "retained" in room.events("refused")[0]["cause"]
    assert server.state["seconds_left"] == 1260


def test_links_that_are_off_are_not_imported():
    check = """
import asyncio, sys
from unittest.mock import Mock
from firmware.links.links import Links
import firmware.runtime.app
from firmware.settings.model import Settings
asyncio.run(Links(Mock(), Settings().mqtt, Settings().webhooks).opened().__aenter__())
print(*sys.modules)
"""
    imported = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stdout.split()
    assert "firmware.links.links" in imported
    assert not {"paho", "firmware.links.webhooks"} & set(imported)
