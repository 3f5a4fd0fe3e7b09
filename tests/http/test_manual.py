"""Runs the manual's curl examples against the real server, and follows its links."""
import json
import re
import subprocess
import unittest

from harness import PATIENCE, ROOT, Server

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# A block of curl commands, and the reply to its last one if that comes right after it.
EXAMPLE = re.compile(r"```sh\n(curl [^`]*)```\n(?:```json\n([^`]*)```)?")
# A stream never ends, and the examples with a token are of servers set up in other ways.
NOT_RUN = ("curl -N ", "Authorization")


def examples_of(page):
    return [(commands, reply) for commands, reply in EXAMPLE.findall(page.read_text())
            if not any(word in commands for word in NOT_RUN)]


def run(server, commands):
    """The reply to the last command. Any status of 400 or more fails."""
    script = 'set -e; curl() { command curl -sS --fail-with-body "$@"; echo; }\n' + commands
    script = script.replace("localhost:8080", f"localhost:{server.port}")
    done = subprocess.run(["bash", "-c", script],
                          cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE, check=False)
    if done.returncode != 0:
        raise AssertionError(f"{commands}\n{done.stdout}{done.stderr}")
    return done.stdout.strip().rsplit("\n", 1)[-1]


def without_instance(reply):
    return re.sub(r'"instance": ?"[^"]*"', '"instance": ""', reply)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_curl_examples_give_the_replies_shown(self):
        first_steps = examples_of(PAGES[0])[0][0]
        compared = 0
        for page in filter(examples_of, PAGES):
            with self.subTest(page=page.name), Server() as server:
                run(server, first_steps)
                for commands, shown in examples_of(page):
                    reply = run(server, commands)
                    if shown:
                        self.assertEqual(json.loads(without_instance(reply)),
                                         json.loads(without_instance(shown)), commands)
                        compared += 1
        self.assertGreaterEqual(compared, 4)

    def test_links_lead_somewhere(self):
        for page in [*PAGES, ROOT / "CHANGELOG.md", ROOT / "tests/bench/README.md"]:
            for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors_of(target))

    def test_the_source_files_that_it_names_exist(self):
        sources = [str(path) for folder in ("core", "api", "server", "tests", "examples")
                   for path in (ROOT / folder).rglob("*.[ch]")]
        for page in PAGES:
            for name in re.findall(r"`([\w/]+\.[ch])`", page.read_text()):
                with self.subTest(page=page.name, name=name):
                    self.assertTrue(any(path.endswith(f"/{name}") for path in sources))

    def test_the_readme_lists_every_page(self):
        for page in PAGES[1:]:
            self.assertIn(f"(docs/{page.name})", PAGES[0].read_text())
