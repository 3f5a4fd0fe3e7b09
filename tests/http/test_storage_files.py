"""What a server makes of the files that it finds: older ones load, and bad ones are left alone."""
import contextlib
import re
import shutil
import sqlite3
import tempfile
import unittest
from pathlib import Path

import everything
import jump_pad
from harness import Server
from wire import run_program

# Each written once by everything.fill, and format 2 also by jump_pad.fill. Never write one again:
# a new format gets a new folder.
FORMAT_1 = Path(__file__).parent / "stored" / "format-1"
FORMAT_2 = FORMAT_1.with_name("format-2")


class Files(unittest.TestCase):
    def setUp(self):
        self.data = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.database = Path(shutil.copy(FORMAT_1 / "collided.db", self.data))

    def execute(self, sql):
        with contextlib.closing(sqlite3.connect(self.database)) as connection:
            connection.executescript(sql)

    def contents(self):
        return {path.name: path.read_bytes() for path in self.data.iterdir()}

    def assert_refused(self, words, folder=None):
        before = self.contents()
        exit_status, output = run_program("--data", str(folder or self.data))
        self.assertEqual(exit_status, 1, output)
        self.assertRegex(output, words)
        self.assertIn(str(self.data), output)
        self.assertTrue(self.contents() == before)
        return output

    def stored_format(self):
        with contextlib.closing(sqlite3.connect(self.database)) as connection:
            return connection.execute("PRAGMA user_version").fetchone()[0]

    def assert_loads(self, stored):
        with Server("--data", str(self.data)) as server:
            self.assertEqual(everything.changed_replies(server, stored), [])
            self.assertEqual(everything.next_events(server), everything.NEXT_EVENTS)

    def test_format_1_still_loads(self):
        self.assert_loads(FORMAT_1)

    def test_format_2_still_loads(self):
        shutil.copy(FORMAT_2 / "collided.db", self.data)
        self.assertEqual(self.stored_format(), 2)
        self.assert_loads(FORMAT_2)
        with Server("--data", str(self.data)) as server:
            self.assertEqual(jump_pad.refusals_after_fill(server), [])

    def test_format_1_is_migrated_before_the_first_reply(self):
        self.assertEqual(self.stored_format(), 1)
        Server("--data", str(self.data)).crash()
        self.assertEqual(self.stored_format(), 2)
        self.assert_loads(FORMAT_1)

    def test_a_new_database_has_format_2(self):
        self.database.unlink()
        Server("--data", str(self.data)).stop()
        self.assertEqual(self.stored_format(), 2)

    def test_a_second_server(self):
        with Server("--data", str(self.data)) as first:
            self.assert_refused("another server is using it")
            self.assertEqual(first.call("DELETE /v1/worlds/flat").status, 204)

    def test_a_newer_format(self):
        self.execute("PRAGMA user_version = 3")
        self.assert_refused("format 3, which is newer")

    def test_another_programs_database(self):
        self.database.unlink()
        self.execute("PRAGMA journal_mode = WAL; PRAGMA user_version = 1; CREATE TABLE mine (x)")
        self.assert_refused("not a database of collided's")

    def test_a_file_that_is_no_database(self):
        self.database.write_text("Dear diary,\n" * 100)
        self.assert_refused("not a database of collided's")

    def test_a_file_in_place_of_the_folder(self):
        self.assert_refused("cannot use .* as the data folder", self.database)

    def test_a_file_cut_short(self):
        whole = self.database.read_bytes()
        for size in (0, 2000, len(whole) // 2, len(whole) - 4096):
            with self.subTest(size):
                self.database.write_bytes(whole[:size])
                self.assert_refused("damaged")

    def test_one_changed_letter(self):
        whole = self.database.read_bytes()
        for old, new in ((b"glass", b"grass"), (b"solid", b"solod")):
            with self.subTest(old):
                self.database.write_bytes(whole.replace(old, new, 1))
                self.assert_refused("damaged")

    def test_a_lost_row(self):
        self.execute("DELETE FROM pieces WHERE rowid = (SELECT min(rowid) FROM pieces"
                     " WHERE start > 0)")
        self.assert_refused("world `solid` cannot be loaded.*damaged")

    def test_a_lost_mesh(self):
        self.execute("DELETE FROM items WHERE name = 'floor'")
        self.assert_refused("world `solid` cannot be loaded.*floor")

    def test_a_backup_restored_beside_an_old_log(self):
        server = Server("--data", str(self.data))
        server.call("PUT /v1/worlds/new", {})
        server.crash()
        shutil.copy(FORMAT_2 / "collided.db", self.data)
        self.assert_refused("the log beside it is another database's")

    def test_damage_beside_the_log_of_a_crash(self):
        Server("--data", str(self.data)).stop()  # or migrating would put most pages in the log
        server = Server("--data", str(self.data))
        server.call("PUT /v1/worlds/new", {})
        server.crash()
        self.database.write_bytes(self.database.read_bytes().replace(b"glass", b"grass"))
        self.assert_refused("damaged")
        self.database.unlink()
        self.assert_refused("is missing, but its log is there")

    def crash_after_ticks(self, count):
        """Gives the log, and its size after each tick."""
        server = Server("--data", str(self.data))
        log, sizes = self.data / "collided.db-wal", []
        everything.send(server, "PUT /v1/worlds/new", {})
        for time in range(count):
            everything.send(server, "POST /v1/worlds/new/tick", {"time": time + 1})
            sizes.append(log.stat().st_size)
        server.crash()
        return log, sizes

    def stored_tick(self):
        with Server("--data", str(self.data)) as server:
            return everything.send(server, "GET /v1/worlds/new")["tick"]

    def test_damage_in_the_log_and_the_cure_that_is_named(self):
        log, sizes = self.crash_after_ticks(9)
        whole = log.read_bytes()
        for place in (0, 17, sizes[3] + 9, sizes[3] + 20, sizes[3] + 2000):
            damaged = bytearray(whole)
            damaged[place] ^= 4
            log.write_bytes(damaged)
            message = self.assert_refused("collided.db-wal is damaged")
        log.write_bytes(damaged[:int(re.findall(r"cut this file to (\d+) bytes", message)[0])])
        self.assertEqual(self.stored_tick(), 4)

    def test_a_torn_last_write_is_dropped(self):
        log, sizes = self.crash_after_ticks(9)
        torn = bytearray(log.read_bytes())
        torn[sizes[-2]:sizes[-2] + 512] = bytes(512)
        log.write_bytes(torn)
        self.assertEqual(self.stored_tick(), 8)
