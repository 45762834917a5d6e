"""Calls to NetworkManager over D-Bus, where a network's name is bytes and no key is on a command line."""

import asyncio
from typing import Any

from rules import TiltyardError

NM = "org.freedesktop.NetworkManager"
CALL_SECONDS = 20.0
ABSENT = "NetworkManager is not running, so Wi-Fi cannot be set up from here."
FORBIDDEN = "Tiltyard is not allowed to change the Wi-Fi. Run the installer again."


class WifiError(TiltyardError):
    """NetworkManager cannot be asked, or will not do it."""


class RefusedError(WifiError):
    """It answered, but with an error. That includes asking about something that has just gone."""


class Bus:
    """Connects at the first call, and again after any failure."""

    def __init__(self) -> None:
        self._connection: Any = None
        self._one_at_a_time = asyncio.Lock()

    async def call(self, path: str, interface: str, method: str, signature: str = "", *values: Any) -> Any:
        from jeepney import DBusAddress, HeaderFields, MessageFlag, MessageType, new_method_call

        message = new_method_call(DBusAddress(path, NM, interface), method, signature or None, values)
        message.header.flags |= MessageFlag.no_auto_start  # An owner may have stopped it on purpose.
        async with self._one_at_a_time:
            try:
                async with asyncio.timeout(CALL_SECONDS):
                    reply = await self._exchange(message)
            except (OSError, EOFError, ValueError, RuntimeError) as error:
                self.close()
                silent = isinstance(error, TimeoutError)
                raise WifiError("NetworkManager does not answer." if silent else ABSENT) from None
        if reply.header.message_type is not MessageType.error:
            return reply.body
        name = reply.header.fields[HeaderFields.error_name].rpartition(".")[2]
        if name in ("ServiceUnknown", "NameHasNoOwner"):
            raise WifiError(ABSENT)
        if name in ("PermissionDenied", "AccessDenied"):
            raise WifiError(FORBIDDEN)
        raise RefusedError(f"NetworkManager refused: {reply.body[0] if reply.body else name}")

    def close(self) -> None:
        if self._connection:
            self._connection.writer.close()
            self._connection = None

    async def _exchange(self, message: Any) -> Any:
        from jeepney import HeaderFields
        from jeepney.io.asyncio import open_dbus_connection

        self._connection = connection = self._connection or await open_dbus_connection("SYSTEM")
        serial = next(connection.outgoing_serial)
        await connection.send(message, serial=serial)
        while (reply := await connection.receive()).header.fields.get(HeaderFields.reply_serial) != serial:
            pass
        return reply
