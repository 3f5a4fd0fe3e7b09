"""The shared store: the tests of every back end, and its own refusals and backups."""
from pathlib import Path

import everything
import jump_pad
import store_cases
from database import PASSWORD, DatabaseTest, free_port
from everything import send
from harness import Server, problem, wait_for
from wire import run_program

# What release 1.0 stored for everything.fill, by pg_dump. Never write it again.
FORMAT_1 = Path(__file__).parent / "stored" / "format-1"
# The same in format 2, with jump_pad.fill.
FORMAT_2 = FORMAT_1.with_name("format-2")


class Shared(DatabaseTest, store_cases.StoreCases):
    kills = 20

    def launch(self, *flags):
        self.database.forget_nodes()
        return self.node(*flags)

    def assert_refused(self, url, words, flag="--store", status=1):
        exit_status, output = run_program(flag, url)
        self.assertEqual(exit_status, status)
        self.assertRegex(output, words)
        self.assertNotRegex(output, "hunter2|swordfish")

    def test_no_refusal_shows_the_password(self):
        url = self.database.url()
        self.assert_refused(self.database.url(free_port()), "cannot connect.*refused")
        self.assert_refused(url.replace(PASSWORD, "hunter2"), "password authentication failed")
        self.assert_refused(url.replace("postgres:", "mysql:"), "takes a URL such as")
        self.assert_refused(url + "?nonsense=1", "cannot be read")
        self.assert_refused(url, "URL to --store", "--data")
        self.assert_refused(url, "expected a flag", "--insecure", 2)
        for character in "@/%":
            self.assert_refused(url.replace("-", character), "cannot be read")

    def test_the_log_names_the_database_without_credentials(self):
        self.assertEqual(self.start().wait_for_log("listening")["data"],
                         f"postgres://127.0.0.1:{self.database.port}/postgres")

    def test_a_newer_format_is_refused(self):
        self.start().stop()
        self.database.sql("UPDATE collided_format SET format = 3")
        self.assert_refused(self.database.url(), "format 3")

    def stored_format(self):
        return self.database.sql("SELECT format FROM collided_format")

    def restore_format_1(self, nodes_alive_for):
        self.database.run("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1",
                          "--file", str(FORMAT_1 / "dump.sql"))
        self.database.sql("INSERT INTO collided_nodes"
                          f" VALUES (1, clock_timestamp() + interval '{nodes_alive_for}')")

    def test_a_new_database_has_format_2(self):
        self.start()
        self.assertEqual(self.stored_format(), "2")

    def test_format_2_still_loads(self):
        self.database.run("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1",
                          "--file", str(FORMAT_2 / "dump.sql"))
        self.assertEqual(everything.changed_replies(self.start(), FORMAT_2), [])
        self.assertEqual(everything.next_events(self.server), everything.NEXT_EVENTS)
        self.assertEqual(jump_pad.refusals_after_fill(self.server), [])

    def test_a_head_that_was_dropped_is_deleted(self):
        send(self.start(), "PUT /v1/worlds/w", store_cases.crowd(30000))
        send(self.server, "POST /v1/worlds/w/tick", {"time": 1, "remove": list(range(1, 30000))})
        stored = "SELECT sum(length(bytes)) + (SELECT count(*) FROM collided_litter)"
        send(self.server, "POST /v1/worlds/w/tick", {"time": 9})
        wait_for(lambda: self.database.sql(f"{stored} = (SELECT size - first FROM collided_items"
                                           " WHERE first > 0) FROM collided_pieces") == "t", "it")
        self.assertEqual(len(send(self.restart(), "GET /v1/worlds/w")["bodies"]), 1)

    def test_format_1_is_migrated_once_its_last_node_has_died(self):
        self.restore_format_1(nodes_alive_for="1 s")
        self.assertEqual(self.stored_format(), "1")
        node = self.node()
        self.assertEqual(self.stored_format(), "2")
        self.assertEqual(everything.changed_replies(node, FORMAT_1), [])
        self.assertEqual(everything.next_events(node), everything.NEXT_EVENTS)

    def test_format_1_is_left_alone_while_an_older_node_runs(self):
        self.restore_format_1(nodes_alive_for="1 hour")
        self.assert_refused(self.database.url(), "format 1.*Stop them all")
        self.assertEqual(self.stored_format(), "1")

    def test_a_damaged_world_spoils_no_other_and_can_be_replaced(self):
        everything.fill(self.start())
        self.database.sql("DELETE FROM collided_pieces WHERE start > 0"
                          " AND item = (SELECT id FROM collided_items WHERE name = 'flat')")
        reply = self.restart().call("GET /v1/worlds/flat")
        self.assertEqual(problem(reply), (503, "storage_failed"))
        self.assertIn("damaged", reply.json["detail"])
        send(self.server, "GET /v1/worlds/solid")
        self.assertEqual(self.server.call("PUT /v1/worlds/flat", {}).status, 200)

    def test_backup_and_restore(self):
        everything.fill(self.start())
        backup = str(self.database.folder / "backup")
        self.database.run("pg_dump", "--format=custom", "--file", backup)
        before = everything.describe(self.server)
        self.database.run("psql", "--command", "CREATE DATABASE restored")
        self.database.run("pg_restore", backup, name="restored")
        with Server("--store", self.database.url(name="restored")) as restored:
            wait_for(lambda: everything.describe(restored) == before, "the leases to lapse")
            self.assertEqual(everything.next_events(restored), everything.NEXT_EVENTS)
