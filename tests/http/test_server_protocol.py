"""HTTP itself: keep-alive, the ways of sending a body, odd requests and many clients at once."""
import contextlib
import resource
from concurrent.futures import ThreadPoolExecutor

from harness import ServerTest, problem
from wire import BALL, PAIR, Wire, chunked, head, padded_pair

COLLIDE = "POST /v1/collide"
LIMIT = 1 << 20
FOR_A_WORKER = 200_000


class Protocol(ServerTest):
    flags = ("--max-json-bytes", str(LIMIT), "--loops", "2")

    def setUp(self):
        self.wire = self.enterContext(Wire(self.server))

    def assert_overlap(self, reply):
        self.assertEqual((reply.status, reply.json["overlap"]), (200, True))

    def test_probes(self):
        for path in ("/healthz", "/readyz", "/readyz?verbose"):
            reply = self.call(f"GET {path}")
            self.assertEqual(reply.status, 200)
            self.assertEqual(reply.headers.get_content_type(), "application/json")

    def test_head_gives_the_length_and_no_body(self):
        size = len(self.call("GET /openapi.json").body)
        self.wire.send(head("HEAD /openapi.json", "Connection: close"))
        headers, body = self.wire.read_to_end().split(b"\r\n\r\n", 1)
        self.assertIn(b"Content-Length: %d" % size, headers)
        self.assertEqual(body, b"")

    def test_wrong_method_gets_allow(self):
        for line, allowed in (("GET /v1/collide", "POST"), ("POST /readyz", "GET")):
            reply = self.call(line)
            self.assertEqual(problem(reply), (405, "method_not_allowed"))
            self.assertIn(allowed, reply.headers["Allow"])

    def test_one_connection_serves_small_large_and_refused_requests(self):
        for size in (len(PAIR), 16384, 16385, FOR_A_WORKER, LIMIT, len(PAIR)):
            request = head(COLLIDE, f"Content-Length: {size}") + padded_pair(size)
            self.assert_overlap(self.wire.ask(request))
            refused = head(COLLIDE, "Origin: http://far.test", "Content-Length: 2") + b"{}"
            self.assertEqual(self.wire.ask(refused).status, 403)

    def test_pipelined_requests_are_answered_in_order(self):
        self.wire.send(head(COLLIDE, f"Content-Length: {FOR_A_WORKER}") + padded_pair(FOR_A_WORKER)
                       + head("GET /nowhere") + head("GET /healthz", "Connection: close"))
        statuses = [part[:3] for part in self.wire.read_to_end().split(b"HTTP/1.1 ")[1:]]
        self.assertEqual(statuses, [b"200", b"404", b"200"])

    def test_expect_continue(self):
        self.wire.begin_upload(COLLIDE, len(PAIR))
        self.assert_overlap(self.wire.ask(PAIR))

    def test_chunked_bodies(self):
        self.assert_overlap(self.wire.ask(chunked(COLLIDE, PAIR, 1)))
        self.assert_overlap(self.wire.ask(chunked(COLLIDE, padded_pair(LIMIT), 50_000)))

    def test_too_large_is_refused_before_the_body_is_sent(self):
        reply = self.wire.ask(head(COLLIDE, f"Content-Length: {LIMIT + 1}"))
        self.assertEqual(problem(reply), (413, "too_large"))
        self.assertIn("--max-json-bytes", reply.json["detail"])

    def test_too_large_gets_no_leave_to_continue(self):
        self.wire.send(head(COLLIDE, f"Content-Length: {2**63}", "Expect: 100-continue"))
        self.assertTrue(self.wire.read_to_end().startswith(b"HTTP/1.1 413"))

    def test_a_client_that_sends_all_before_it_reads_meets_no_broken_pipe(self):
        request = head(COLLIDE, f"Content-Length: {16 * LIMIT}") + padded_pair(16 * LIMIT)
        self.assertEqual(problem(self.wire.ask(request)), (413, "too_large"))

    def test_too_large_when_chunked(self):
        reply = self.wire.ask(chunked(COLLIDE, padded_pair(LIMIT + 1), 50_000))
        self.assertEqual(problem(reply), (413, "too_large"))
        self.assert_overlap(self.wire.ask(chunked(COLLIDE, PAIR, 10)))

    def test_a_mesh_has_a_limit_of_its_own(self):
        mesh = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n".ljust(2 * LIMIT, b"\n")
        self.assertEqual(self.call("PUT /v1/meshes/padded", mesh).status, 201)

    def test_the_target_arrives_as_it_was_sent(self):
        self.call("PUT /v1/worlds/escapes", {})
        self.call("PUT /v1/worlds/escapes/bodies/a%2Fb%3F+%2541", {"shape": BALL})
        bodies = self.call("GET /v1/worlds/escapes").json["bodies"]
        self.assertEqual([body["id"] for body in bodies], ["a/b?+%41"])
        self.assertNotEqual(self.call("GET /v1/worlds/escapes%00more").status, 200)

    def test_if_none_match_is_passed_on(self):
        only_new = {"if-none-match": "*"}
        self.assertEqual(self.call("PUT /v1/worlds/once", {}, only_new).status, 201)
        self.assertEqual(problem(self.call("PUT /v1/worlds/once", {}, only_new)), (412, "exists"))

    def test_ambiguous_requests_are_refused_and_closed(self):
        for headers in (["Content-Length: 2", "Content-Length: 3"],
                        ["Content-Length: 2", "Transfer-Encoding: chunked"],
                        ["Host: far.test"]):
            with self.subTest(headers), Wire(self.server) as wire:
                reply = wire.ask(head(COLLIDE, *headers))
                self.assertEqual(problem(reply), (400, "malformed_request"))
                self.assertEqual(wire.read_to_end(), b"")

    def test_what_is_not_http_ends_only_its_own_connection(self):
        for data in (b"nonsense\r\n\r\n", b"GET \r\n\r\n", b"GET /\r\n\r\n",
                     b"GET / HTTP/2.0\r\n\r\n", head("GET /", "no colon"),
                     head(COLLIDE, "Content-Length: -1"), head(COLLIDE, "Transfer-Encoding: gzip"),
                     head(COLLIDE, "Transfer-Encoding: chunked") + b"zz\r\n"):
            with self.subTest(data), Wire(self.server) as wire:
                wire.send(data)
                self.assertNotIn(b" 200 ", wire.read_to_end())
        self.assert_overlap(self.call(COLLIDE, PAIR))

    def test_clients_that_leave_before_their_reply(self):
        for _ in range(20):
            with Wire(self.server) as wire:
                wire.send(head(COLLIDE, f"Content-Length: {LIMIT}") + padded_pair(LIMIT))
        self.assert_overlap(self.call(COLLIDE, padded_pair(LIMIT)))

    def test_many_sockets_ready_at_once(self):
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
        for count in (128, 256, 1100):
            with contextlib.ExitStack() as stack:
                wires = [stack.enter_context(Wire(self.server)) for _ in range(count)]
                for wire in wires:
                    wire.send(head("GET /healthz"))
                self.assertEqual({wire.reply().status for wire in wires}, {200})

    def test_each_client_gets_its_own_reply_from_loops_and_workers(self):
        def ask(gap, client):
            far = b'{"type": "point", "position": [%d, 0, 0]}' % gap
            body = b'{"a": {"type": "point"}, "b": %s}' % far
            return {client.call("POST /v1/contact", body.ljust(size)).json["distance"]
                    for size in [0, FOR_A_WORKER] * 10}

        gaps = range(1, 9)
        with ThreadPoolExecutor(len(gaps)) as pool:
            answers = list(pool.map(ask, gaps, [self.server.client() for _ in gaps]))
        self.assertEqual(answers, [{gap} for gap in gaps])
