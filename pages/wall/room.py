"""Sharing one event on the local network: a listener of its own, which exists only while the event is shared."""

import ipaddress
import os
import socket
import threading
from contextlib import suppress
from typing import NamedTuple

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from engine.errors import InputError

_EVERYWHERE = "0.0.0.0"
_PORTS = 20  # that are tried after the app's own, so that an event is likely to get its address back after a restart
_MOST_CONNECTIONS = 2000


class Room(NamedTuple):
    server: uvicorn.Server
    thread: threading.Thread
    address: str
    port: int


_rooms: dict[str, Room] = {}
_lock = threading.Lock()


def share(id: str, app: ASGIApp, after_port: int) -> None:
    """Raises InputError if nothing can listen."""
    with _lock:
        if id in _rooms:
            return
        listener = _listen(os.environ.get("CROSSTABLE_ROOM_ADDRESS") or _EVERYWHERE, after_port)
        config = uvicorn.Config(
            app,
            ws="none",
            lifespan="off",
            log_config=None,
            proxy_headers=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), name="room", daemon=True)
        _rooms[id] = Room(server, thread, *listener.getsockname())
        thread.start()


def _listen(address: str, after_port: int) -> socket.socket:
    for port in range(after_port + 1, min(2**16, after_port + 1 + _PORTS)):
        with suppress(OSError):
            return socket.create_server((address, port))
    try:
        return socket.create_server((address, 0))
    except OSError as error:
        raise InputError(f"The event is not shared: nothing can listen at {address} ({error.strerror}).") from None


def stop(id: str) -> None:
    with _lock:
        if room := _rooms.pop(id, None):
            room.server.should_exit = True
            room.thread.join(5)


def is_shared(id: str) -> bool:
    return id in _rooms


def links(id: str) -> list[str]:
    """Where others can find the event, the likeliest first. There are none if this machine is on no network."""
    if not (room := _rooms.get(id)):
        return []
    return [
        f"http://{each}:{room.port}/" for each in (_own_addresses() if room.address == _EVERYWHERE else [room.address])
    ]


def _own_addresses() -> list[str]:
    """Home and club networks mostly begin 192.168, while 172 is usually a container's bridge."""
    found = (ipaddress.ip_address(str(ip.ip)) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4)
    usable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: (not each.is_private, each.packed[0] != 192, each.packed[0] == 172))
    return list(map(str, usable))
