"""Signals: work in flight is finished, new work is sent elsewhere, and the exit is clean."""
import signal
import unittest

from harness import PATIENCE, Server, problem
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

    def test_a_request_in_flight_is_finished_while_new_ones_are_refused(self):
        body = padded_pair(200_000)
        with Server("--loops", "1") as server, Wire(server) as in_flight:
            in_flight.begin_upload(COLLIDE, len(body))
            server.process.terminate()
            server.wait_for_log("stopping")

            self.assertEqual(problem(server.call("GET /readyz")), (503, "overloaded"))
            self.assertEqual(server.call("GET /healthz").status, 200)
            self.assertEqual(server.call(COLLIDE, PAIR).headers["Retry-After"], "1")

            reply = in_flight.ask(body)
            self.assertEqual((reply.status, reply.headers["Connection"]), (200, "close"))
            self.assertEqual(server.process.wait(PATIENCE), 0)

    def test_a_request_begun_after_the_signal_cannot_hold_the_server(self):
        with Server("--loops", "1", "--request-timeout", "1h") as server:
            with Wire(server) as in_flight, Wire(server) as late:
                in_flight.begin_upload(COLLIDE, len(PAIR))
                server.process.terminate()
                server.wait_for_log("stopping")
                late.send(head("GET /healthz")[:-2])
                self.assertEqual(in_flight.ask(PAIR).status, 200)
                self.assertEqual(server.process.wait(PATIENCE), 0)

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
