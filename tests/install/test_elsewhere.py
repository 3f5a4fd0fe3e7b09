"""Builds and installs from a clone and from the tarball, with the source gone before any use."""
import shutil

import installed
from commands import run
from harness import ROOT

# Optimising would take most of the time, and test_package.py uses the optimised build.
QUICKLY = ("CFLAGS=-O0", "CXXFLAGS=-O0", "CORE_TUNING=")


class Elsewhere(installed.InstalledCopy):
    def setUp(self):
        """Clones a snapshot of the checkout, so that work which is not committed is tested too."""
        shutil.rmtree(self.scratch)
        origin, self.clone = self.scratch / "origin.git", self.scratch / "clone"
        git = ("git", f"--git-dir={origin}", f"--work-tree={ROOT}", "-c", "commit.gpgSign=false",
               "-c", "user.name=test", "-c", "user.email=test@example.com")
        run("git", "init", "--bare", origin)
        run(*git, "add", "--all")
        run(*git, "commit", "--no-verify", "--message", "Snapshot")
        run("git", "clone", origin.as_uri(), self.clone)

    def install_from(self, source):
        run("make", "install", f"PREFIX={self.prefix}", "LDCONFIG=true", *QUICKLY, folder=source)
        shutil.rmtree(source)

    def test_a_clone(self):
        self.install_from(self.clone)
        self.check_everything()

    def test_the_tarball(self):
        tarball = self.clone / run("make", "dist", folder=self.clone).strip()
        run("tar", "--extract", "--file", tarball, folder=self.scratch)
        shutil.rmtree(self.clone)
        self.install_from(self.scratch / tarball.name.removesuffix(".tar.gz"))
        self.check_everything()
