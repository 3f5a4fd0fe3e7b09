"""Puts a process under wrk's load on loopback, and reads what that cost it."""
import contextlib
import json
import os
import shutil
import socket
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Protocol

from harness import wait_for

HERE = Path(__file__).resolve().parent
CONNECTIONS = 32

NGINX_SETTINGS = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    keepalive_requests 1000000000;
    client_body_temp_path body;
    fastcgi_temp_path fastcgi;
    proxy_temp_path proxy;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    server {{
        listen 127.0.0.1:{port};
        return 200;
    }}
}}
"""


class Target(Protocol):
    url: str
    process: "subprocess.Popen[bytes]"


@dataclass
class Nginx:
    url: str
    process: "subprocess.Popen[bytes]"


@dataclass(frozen=True)
class Load:
    path: str
    script: str = "request.lua"
    arguments: tuple[object, ...] = ()
    connections: int = CONNECTIONS
    threads: int = 1
    encoding: str = "json"  # or "msgpack", of both request and reply


@dataclass(frozen=True)
class Figures:
    """Times are in microseconds, and `cpu` is the server's for each request."""

    cpu: float
    rate: float
    p50: float
    p99: float


def cpu_seconds(target: Target) -> float:
    """User and system time of all its threads."""
    after_name = Path(f"/proc/{target.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(after_name[11]) + int(after_name[12])) / os.sysconf("SC_CLK_TCK")


def is_at_rest(target: Target) -> bool:
    before = cpu_seconds(target)
    time.sleep(0.05)
    return cpu_seconds(target) == before


def resident_bytes(target: Target) -> int:
    pages = Path(f"/proc/{target.process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGESIZE")


def measure(target: Target, load: Load, seconds: int) -> Figures:
    """Waits first, so that what the last run left in the queue is not charged to this one."""
    wait_for(lambda: is_at_rest(target), "the server to come to rest")
    return apply(target, load, seconds)


def apply(target: Target, load: Load, seconds: int) -> Figures:
    """Fails unless every request got a good reply."""
    command = ["wrk", f"--threads={load.threads}", f"--connections={load.connections}",
               f"--duration={seconds}", "--timeout=30", f"--script={load.script}",
               f"--header=Content-Type: application/{load.encoding}",
               f"--header=Accept: application/{load.encoding}",
               target.url + load.path, "--", *map(str, load.arguments)]
    before = cpu_seconds(target)
    output = subprocess.check_output(command, cwd=HERE, text=True)
    spent = cpu_seconds(target) - before
    summary = json.loads(output.splitlines()[-1])
    if summary["failures"] or not summary["requests"]:
        raise SystemExit(f"Requests failed or were refused under {load}:\n{output}")
    return Figures(spent * 1e6 / summary["requests"], summary["rate"], summary["p50"],
                   summary["p99"])


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextlib.contextmanager
def nginx(folder: Path) -> Iterator[Nginx]:
    """One nginx process that keeps to `folder` and answers everything with an empty 200."""
    port = free_port()
    (folder / "nginx.conf").write_text(NGINX_SETTINGS.format(port=port))
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        def listens() -> bool:
            if process.poll() is not None:
                raise SystemExit("nginx did not start")
            return (folder / "nginx.pid").exists()  # written once the port is bound

        try:
            wait_for(listens, "nginx")
            yield Nginx(f"http://127.0.0.1:{port}", process)
        finally:
            process.terminate()
