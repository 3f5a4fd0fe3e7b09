"""Installs the checkout's own build, and looks closely at what arrives."""
import os
import re

import installed
from commands import run
from harness import ROOT

HEADER = (ROOT / "core" / "include" / "collide.h").read_text()
VERSION = re.search(r'#define COL_VERSION "(.*)"', HEADER)[1]
LIBRARY_FILES = {"include/collide.h", "lib/libcollide.a", "lib/libcollide.so",
                 "lib/libcollide.so.1", f"lib/libcollide.so.{VERSION}", "lib/pkgconfig/collide.pc"}
SERVER_FILES = {"bin/collided", "share/man/man1/collided.1"}


def make(*arguments):
    run("make", f"BUILD={os.environ.get('BUILD', 'build')}", "LDCONFIG=true", *arguments)


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


class Package(installed.InstalledCopy):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        make("install", f"PREFIX={cls.prefix}")

    def test_the_server_and_both_libraries_work(self):
        self.check_everything()

    def test_staging_and_uninstalling(self):
        stage = self.scratch / "a stage"
        places = (f"DESTDIR={stage}", "PREFIX=/opt/games")
        make("install", *places)
        prefix = stage / "opt" / "games"
        self.assertEqual(files_under(prefix), LIBRARY_FILES | SERVER_FILES)
        self.assertIn("prefix=/opt/games\n", (prefix / "lib/pkgconfig/collide.pc").read_text())
        (prefix / "lib" / "libother.so").touch()
        make("uninstall", *places)
        self.assertEqual(files_under(stage), {"opt/games/lib/libother.so"})

    def test_the_library_alone(self):
        make("install-library", f"PREFIX={self.scratch / 'alone'}")
        self.assertEqual(files_under(self.scratch / "alone"), LIBRARY_FILES)

    def test_the_libraries_export_exactly_the_functions_of_the_header(self):
        code = re.sub(r"/\*.*?\*/", "", HEADER, flags=re.DOTALL)
        declared = set(re.findall(r"\b(col_\w+)\(", code))
        for name, table in ("libcollide.so", "--dynamic"), ("libcollide.a", "--extern-only"):
            with self.subTest(name):
                listing = run("nm", table, "--defined-only", self.prefix / "lib" / name)
                self.assertEqual(set(re.findall(r"^\w+ \w (\S+)$", listing, re.M)), declared)

    def test_the_shared_library_needs_only_the_c_library(self):
        headers = run("objdump", "-p", self.prefix / "lib" / "libcollide.so")
        self.assertEqual(set(re.findall(r"NEEDED +(\w+)", headers)), {"libc", "libm"})

    def test_the_header_is_good_cpp(self):
        source = self.scratch / "user.cpp"
        source.write_text("#include <collide.h>\n"
                          "int main() { return col_sphere(2).radius == 2 ? 0 : 1; }\n")
        run("c++", "-std=c++11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", source,
            *self.pkg_config("--cflags", "--libs"), "-o", self.scratch / "user")
        run(self.scratch / "user", variables={"LD_LIBRARY_PATH": str(self.prefix / "lib")})

    def test_pkg_config_gives_the_version(self):
        self.assertEqual(self.pkg_config("--modversion"), [VERSION])

    def test_the_man_page_has_every_flag_of_the_table(self):
        page = self.prefix / "share" / "man" / "man1" / "collided.1"
        self.assertEqual(run("sh", "-c", 'groff -man -ww -z "$0" 2>&1', page), "")
        shown = run("groff", "-man", "-Tascii", "-P-cbou", page)
        table = (ROOT / "server" / "options" / "flags.c").read_text()
        flags = re.findall(r'\{"([a-z-]+)", (?:"(.*?)"|NULL), &VALUE_', table)
        self.assertIn(("listen", "HOST:PORT"), flags)
        for name, placeholder in flags:
            self.assertRegex(shown, rf"\n +{re.escape(f'--{name} {placeholder}'.strip())}\s")
        self.assertIn(f"collided {VERSION}", shown)
