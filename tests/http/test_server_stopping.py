"""Signals: work in flight is finished, nobody else can hold the server, and the exit is clean."""
import signal
import subprocess
import unittest

from harness import PATIENCE, Server, problem
from tokens import ADMIN, FLAGS, scoped
from wire import PAIR, Wire, head, padded_pair

COLLIDE = "POST /v1/collide"


class Stopping(unittest.TestCase):
    def test_idle_and_silent_connections_do_not_delay_a_stop(self):
        for stop_signal in (signal.SIGTERM, signal.SIGINT):
            with Server("--request-timeout", "1h") as server, Wire(server):
                server.call("GET /healthz")
                server.process.send_signal(stop_signal)
                self.assertEqual(server.process.wait(PATIENCE), 0)
                self.assertEqual(server.log()[-1]["message"], "stopped")

    def test_a_request_in_flight_is_finished_while_every_loop_goes_on_serving(self):
        body = padded_pair(200_000)
        with Server("--loops", "4") as server, Wire(server) as in_flight:
            server.call("PUT /v1/worlds/w", {})
            in_flight.begin_upload(COLLIDE, len(body))
            server.process.terminate()
            server.wait_for_log("stopping")

            self.assertEqual(problem(server.call("GET /readyz")), (503, "overloaded"))
            self.assertEqual(server.call("GET /healthz").status, 200)
            for time in range(1, 30):
                reply = server.call("POST /v1/worlds/w/tick", {"time": time})
                self.assertEqual((reply.status, reply.headers["Connection"]), (200, "close"))

            reply = in_flight.ask(body)
            self.assertEqual((reply.status, reply.headers["Connection"]), (200, "close"))
            self.assertEqual(server.process.wait(PATIENCE), 0)

    def test_a_request_begun_after_the_signal_cannot_hold_the_server(self):
        with Server("--loops", "1", "--request-timeout", "1h") as server:
            with Wire(server) as in_flight, Wire(server) as late:
                in_flight.begin_upload(COLLIDE, len(PAIR))
                server.process.terminate()
                server.wait_for_log("stopping")
                late.begin_upload(COLLIDE, len(PAIR))
                self.assertEqual(in_flight.ask(PAIR).status, 200)
                self.assertEqual(server.process.wait(PATIENCE), 0)

    def test_stalled_strangers_players_and_readers_cannot_hold_the_server(self):
        def stalled_body(line, token):
            bearer = f"Authorization: {token['Authorization']}"
            return head(line, bearer, "Content-Length: 9") + b"{"

        stalled = [b"GET /healthz HTTP/1.1\r\n", stalled_body(COLLIDE, ADMIN)[:-10],
                   head("GET /healthz", "Content-Length: 9"), head(COLLIDE, "Content-Length: 9"),
                   head("POST /nowhere", "Content-Length: 9"), head("GET /openapi.json") * 300,
                   stalled_body(COLLIDE, scoped("query")), stalled_body(COLLIDE, scoped("read"))]
        with Server(*FLAGS, "--request-timeout", "1h", "--loops", "1") as server:
            for request in stalled:
                self.enterContext(Wire(server)).send(request)
            server.call("GET /healthz")
            server.process.terminate()
            self.assertEqual(server.process.wait(PATIENCE), 0)

    def test_a_writer_outlasts_the_grace_that_a_player_has(self):
        writer = f"Authorization: {scoped('write', 'w')['Authorization']}"
        with Server(*FLAGS, "--loops", "1") as server, Wire(server) as upload:
            upload.begin_upload("PUT /v1/worlds/w", 2, writer)
            server.process.terminate()
            server.wait_for_log("stopping")
            with self.assertRaises(subprocess.TimeoutExpired):
                server.process.wait(1.5)
            self.assertEqual(upload.ask(b"{}").status, 201)

    def test_a_stalled_request_delays_a_stop_only_until_its_deadline(self):
        with Server("--request-timeout", "300ms") as server, Wire(server) as stalled:
            stalled.begin_upload(COLLIDE, len(PAIR))
            server.process.terminate()
            self.assertEqual(server.process.wait(PATIENCE), 0)

    def test_ctrl_c_during_a_stop_ends_the_process_at_once(self):
        server = Server("--request-timeout", "1h")
        with Wire(server) as stalled:
            stalled.begin_upload(COLLIDE, len(PAIR))
            server.process.terminate()
            server.wait_for_log("stopping")
            server.process.send_signal(signal.SIGINT)
            with self.assertRaisesRegex(AssertionError, f"exit status is -{signal.SIGINT:d}"):
                server.stop()
