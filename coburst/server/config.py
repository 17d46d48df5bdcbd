"""The settings of the local server and of its Java process."""

import os
import re
import socket
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import psutil

from coburst.errors import InputError
from coburst.server.home import Home, write_private

HOST = "127.0.0.1"
MIN_HEAP_MB = 256
# Replacing a million relationships in one transaction does not fit in 4 GB.
MAX_DEFAULT_HEAP_MB = 8192
MAX_PAGE_CACHE_MB = 2048
CONTAINER_MEMORY_LIMIT = Path("/sys/fs/cgroup/memory.max")

SETTINGS = {
    "server.default_listen_address": HOST,
    "server.bolt.enabled": "true",
    "server.http.enabled": "true",
    # Report nothing to Neo4j, Inc.
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "server.bolt.telemetry.enabled": "false",
    # Neo4j Browser loads analytics scripts from the web whatever the settings above say.
    "dbms.security.http_static_content_security_policy_header": (
        f"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://{HOST}:* ws://localhost:* "
        f"http://{HOST}:* http://localhost:*; frame-ancestors 'none'"
    ),
    # Transaction logs serve only to recover from a crash here, so they go at each checkpoint.
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.tx_log.rotation.size": "64m",
    "db.checkpoint.interval.time": "2m",
    "db.checkpoint.iops.limit": "-1",
    "db.logs.query.enabled": "OFF",
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
}

JAVA_OPTIONS = (
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "--enable-native-access=ALL-UNNAMED",
    "--sun-misc-unsafe-memory-access=allow",
    "-XX:+UseParallelGC",
    "-XX:+UseCompactObjectHeaders",
    # With less inlining, compiling takes half the time, which is worth more than the last bit of speed.
    "-XX:MaxInlineLevel=3",
    "-XX:FreqInlineSize=50",
    "-XX:InlineSmallCode=500",
    *(["-XX:+UseTransparentHugePages"] if sys.platform == "linux" else []),
    # A server that has run out of heap is of no more use; the next command starts a new one.
    "-XX:+ExitOnOutOfMemoryError",
)


class Ports(NamedTuple):
    bolt: int
    http: int


def memory_mb() -> int:
    """The memory of the machine, or of the container if that is less."""
    total = psutil.virtual_memory().total
    if CONTAINER_MEMORY_LIMIT.exists() and (limit := CONTAINER_MEMORY_LIMIT.read_text().strip()).isdigit():
        total = min(total, int(limit))
    return total >> 20


def heap_mb() -> int:
    """COBURST_HEAP, or else a third of the memory, up to 8 GB."""
    text = os.environ.get("COBURST_HEAP", "").strip()
    if not text:
        return max(MIN_HEAP_MB, min(memory_mb() // 3, MAX_DEFAULT_HEAP_MB))
    size = re.fullmatch(r"(\d{1,9}(?:\.\d+)?) ?([mg])(?:i?b)?", text.lower())
    megabytes = int(float(size[1]) * (1024 if size[2] == "g" else 1)) if size else 0
    if megabytes < MIN_HEAP_MB:
        raise InputError(f"COBURST_HEAP is {text!r}; give a size of at least {MIN_HEAP_MB}m, such as 4g.")
    if megabytes > memory_mb():
        raise InputError(f"COBURST_HEAP is {text!r}, but this machine has only {memory_mb()}m of memory.")
    return megabytes


def saved_ports(home: Home) -> Ports | None:
    """The ports of the last launch."""
    text = home.config_file.read_text("utf-8") if home.config_file.exists() else ""
    ports = re.findall(r"^server\.(?:bolt|http)\.listen_address=.*:(\d+)$", text, re.MULTILINE)
    return Ports(*map(int, ports)) if len(ports) == len(Ports._fields) else None


def free_ports(preferred: Ports | None) -> Ports:
    """Keep the preferred ports where they are free, so that bookmarks go on working."""
    with ExitStack() as held:

        def claim(port: int) -> int:
            try:
                listener = socket.create_server((HOST, port))
            except OSError:
                listener = socket.create_server((HOST, 0))
            return int(held.enter_context(listener).getsockname()[1])

        return Ports(*map(claim, preferred or (0, 0)))


def write_config(home: Home, ports: Ports, heap: int) -> None:
    settings = SETTINGS | dict(home.release.settings)
    settings["server.memory.pagecache.size"] = f"{min(max(heap // 4, 128), MAX_PAGE_CACHE_MB)}m"
    for connector, port in ports._asdict().items():
        settings[f"server.{connector}.listen_address"] = f"{HOST}:{port}"
        settings[f"server.{connector}.advertised_address"] = f"{HOST}:{port}"
    lines = "".join(f"{name}={value}\n" for name, value in settings.items())
    home.config_file.parent.mkdir(exist_ok=True)
    write_private(home.config_file, f"# coburst writes this file anew at each start.\n{lines}")
