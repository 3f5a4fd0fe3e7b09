"""What every installed copy must do, wherever its source came from."""
import shlex
import shutil
import tempfile
import unittest
from pathlib import Path
from typing import ClassVar
from unittest import mock

from commands import run
from harness import ROOT, Server
from match import play_match

EXAMPLE_OUTPUT = """\
red moves to x = 1.0
blue is held at x = 1.7 by level
red hits blue at 9.7 m
red does not hit green
"""


class InstalledCopy(unittest.TestCase):
    """A subclass installs under `prefix`, which lies in `scratch`, outside the checkout."""

    scratch: ClassVar[Path]
    prefix: ClassVar[Path]

    @classmethod
    def setUpClass(cls) -> None:
        cls.scratch = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.scratch)
        cls.prefix = cls.scratch / "prefix"

    def pkg_config(self, *flags: str) -> list[str]:
        search = {"PKG_CONFIG_PATH": str(self.prefix / "lib" / "pkgconfig")}
        return shlex.split(run("pkg-config", *flags, "collide", variables=search))

    def compile_example(self, *flags: str) -> Path:
        source = shutil.copy(ROOT / "examples" / "embed.c", self.scratch)
        run("cc", "-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", source, *flags,
            "-o", "embed", folder=self.scratch)
        return self.scratch / "embed"

    def check_the_server(self) -> None:
        with mock.patch("harness.PROGRAM", str(self.prefix / "bin" / "collided")):
            with Server() as server:
                play_match(self, server.client())
                self.assertIn("/v1/contact", server.call("GET /openapi.json").json["paths"])
                self.assertIn(b"<html", server.call("GET /").body)

    def check_the_shared_library(self) -> None:
        program = self.compile_example(*self.pkg_config("--cflags", "--libs"))
        self.assertRegex(run("objdump", "-p", program), r"NEEDED +libcollide\.so\.1\n")
        search = {"LD_LIBRARY_PATH": str(self.prefix / "lib")}
        self.assertEqual(run(program, variables=search), EXAMPLE_OUTPUT)

    def check_the_static_library(self) -> None:
        program = self.compile_example("-static",
                                       *self.pkg_config("--static", "--cflags", "--libs"))
        self.assertEqual(run(program), EXAMPLE_OUTPUT)

    def check_everything(self) -> None:
        self.check_the_server()
        self.check_the_shared_library()
        self.check_the_static_library()
