"""Builds the image and runs it, through Docker or through buildah, behind one interface."""
import ctypes
import json
import os
import signal
import socket
import subprocess
from pathlib import Path
from typing import Any, Protocol

from commands import run
from harness import ROOT

IMAGE = "collided-test"
CLONE_NEWNET = 0x40000000


class Engine(Protocol):
    port: int  # on loopback, where the container's 8080 is reached
    settings: dict[str, Any]  # the image's Entrypoint, Healthcheck and so on

    def serve_command(self, flags: list[str]) -> list[str]:
        """Runs a new container in the foreground, always on the same volume."""

    def inside_command(self, command: list[str]) -> list[str]:
        """Runs a command in the container, as the image's user."""

    def stop(self, runner: int) -> None:
        """Sends SIGTERM to the server that the process of a serve_command runs."""

    def close(self) -> None:
        """Removes the image, its containers and the volume."""


class Docker:
    def __init__(self) -> None:
        run("docker", "build", "--tag", IMAGE, ROOT)
        self.settings = json.loads(run("docker", "image", "inspect", IMAGE))[0]["Config"]
        self._name = f"{IMAGE}-{os.getpid()}"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]

    def serve_command(self, flags: list[str]) -> list[str]:
        return ["docker", "run", "--rm", "--name", self._name, "--volume", f"{self._name}:/data",
                "--publish", f"127.0.0.1:{self.port}:8080", IMAGE, *flags]

    def inside_command(self, command: list[str]) -> list[str]:
        return ["docker", "exec", self._name, *command]

    def stop(self, runner: int) -> None:
        os.kill(runner, signal.SIGTERM)  # `docker run` passes it on

    def close(self) -> None:
        subprocess.run(["docker", "rm", "--force", self._name], capture_output=True)
        run("docker", "volume", "rm", "--force", self._name)
        run("docker", "image", "rm", IMAGE)


def leave_the_network() -> None:
    """A chroot shares its parent's network, where 8080 may be taken and others could connect."""
    if ctypes.CDLL(None, use_errno=True).unshare(CLONE_NEWNET) != 0:
        raise OSError(ctypes.get_errno(), "cannot make a network namespace")
    run("ip", "link", "set", "lo", "up")


def last_descendant(process: int) -> int:
    listing = subprocess.run(["pgrep", "--parent", str(process)], capture_output=True, text=True)
    children = listing.stdout.split()
    return last_descendant(int(children[0])) if children else process


class Buildah:
    """Keeps all that it makes in `folder`. It needs no daemon and no registry."""

    port = 8080

    def __init__(self, folder: Path, base_archive: str) -> None:
        self._buildah = ["buildah", "--storage-driver", "vfs", "--root", str(folder / "storage"),
                         "--runroot", str(folder / "run")]
        self._build(base_archive)
        self.settings = json.loads(self._call("inspect", IMAGE))["Docker"]["config"]
        self._container = self._call("from", "--pull-never", IMAGE)
        # Like Docker's, a new volume starts as a copy of the image's folder, with its owner.
        self._volume = folder / "volume"
        run("cp", "--archive", Path(self._call("mount", self._container)) / "data", self._volume)
        leave_the_network()

    def _call(self, *arguments: str) -> str:
        return run(*self._buildah, *arguments).strip()

    def _build(self, base_archive: str) -> None:
        base = self._call("from", "scratch")
        self._call("add", base, base_archive, "/")
        self._call("commit", "--rm", base, "base")
        self._call("bud", "--isolation", "chroot", "--pull-never", "--format", "docker",
                   "--build-arg", "BASE=localhost/base", "--tag", IMAGE, str(ROOT))

    def serve_command(self, flags: list[str]) -> list[str]:
        return self.inside_command([*self.settings["Entrypoint"], *flags])

    def inside_command(self, command: list[str]) -> list[str]:
        return [*self._buildah, "run", "--isolation", "chroot",
                "--volume", f"{self._volume}:/data", self._container, "--", *command]

    def stop(self, runner: int) -> None:
        os.kill(last_descendant(runner), signal.SIGTERM)  # buildah would turn it into SIGKILL

    def close(self) -> None:
        self._call("rm", "--all")
        self._call("rmi", "--all")
