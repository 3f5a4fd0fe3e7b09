"""A request's head, as RFC 9110 and 9112 let other people's clients and proxies write it."""
import gzip
import json
import socket

from events import Reader
from harness import ServerTest, problem
from tokens import ADMIN, FLAGS, scoped
from wire import PAIR, Wire, chunked, head, padded_pair

COLLIDE = "POST /v1/collide"
MALFORMED = (400, "malformed_request")


def with_body(line, body, *headers):
    return head(line, *headers, f"Content-Length: {len(body)}") + body


def statuses_in(received):
    return [int(part[:3]) for part in received.split(b"HTTP/1.1 ")[1:]]


class OnTheWire(ServerTest):
    def ask(self, request):
        with Wire(self.server) as wire:
            return wire.ask(request)

    def half_close_after(self, request):
        """All that the server sends, up to its own close."""
        with Wire(self.server) as wire:
            wire.send(request)
            wire.socket.shutdown(socket.SHUT_WR)
            return wire.read_to_end()


class HalfClosed(OnTheWire):
    flags = ("--idle-timeout", "1h")

    def test_replies_come_from_the_loop_and_from_workers(self):
        for size in (len(PAIR), 20_000, 40_000, 300_000):
            body = padded_pair(size)
            for request in (with_body(COLLIDE, body), chunked(COLLIDE, body, 1000)):
                self.assertEqual(statuses_in(self.half_close_after(request)), [200], size)

    def test_each_pipelined_write_is_answered(self):
        requests = (with_body("PUT /v1/worlds/w", b"{}")
                    + with_body("POST /v1/worlds/w/tick", b'{"time": 1}')
                    + head("DELETE /v1/worlds/w") + head("GET /v1/worlds/w"))
        self.assertEqual(statuses_in(self.half_close_after(requests)), [201, 200, 204, 404])

    def test_a_body_that_stops_short_is_not_applied(self):
        request = with_body("PUT /v1/worlds/short", b"{}  ")[:-1]
        self.assertEqual(self.half_close_after(request), b"")
        self.assertEqual(self.call("GET /v1/worlds/short").status, 404)

    def test_a_stream_goes_on(self):
        self.call("PUT /v1/worlds/followed", {})
        reader = Reader(self.server, "followed")
        self.addCleanup(reader.close)
        with socket.fromfd(reader.response.fileno(), socket.AF_INET, socket.SOCK_STREAM) as link:
            link.shutdown(socket.SHUT_WR)
        self.assertEqual(reader.block(), [":"])
        self.call("POST /v1/worlds/followed/tick", {"time": 1})
        self.assertEqual(reader.tick()["time"], 1)


class LongHeads(OnTheWire):
    flags = ("--cors-origin", "*")

    def creates(self, request):
        """Whether the world is created, which it must be if and only if the reply says so."""
        follower = with_body(COLLIDE, padded_pair(40_000))
        with Wire(self.server) as wire:
            wire.send_what_is_taken(request + follower)
            was_told = wire.first_bytes(12) == b"HTTP/1.1 201"
        self.assertEqual(self.call("DELETE /v1/worlds/w").status, 204 if was_told else 404)
        return was_told

    def test_no_write_is_applied_without_its_reply(self):
        put = "PUT /v1/worlds/w"
        fillings = {
            "one header": lambda size: with_body(put, b"{}", "X: " + "x" * size),
            "many headers": lambda size: with_body(put, b"{}", *["X: x"] * (size // 64)),
            "one cookie": lambda size: with_body(put, b"{}", "Cookie: a=" + "x" * (size // 2)),
            "many cookies": lambda size: with_body(put, b"{}", "Cookie: " + "a=b;" * (size // 64)),
            "an origin": lambda size: with_body(put, b"{}", "Origin: http://" + "x" * (size // 2)),
            "trailer": lambda size: chunked(put, b"{}", 2)[:-2] + b"X: %s\r\n\r\n" % (b"x" * size),
        }
        for name, fill in fillings.items():
            with self.subTest(name):
                outcomes = [self.creates(fill(size)) for size in range(8000, 34_000, 150)]
                self.assertEqual((outcomes[0], outcomes[-1]), (True, False))

    def test_the_limit_is_as_stated(self):
        headers = [f"X-{number}: {'x' * 800}" for number in range(27)] + ["X: " + "x" * 2600]
        self.assertEqual(self.ask(with_body(COLLIDE, PAIR, *headers)).status, 200)
        reply = self.ask(with_body(COLLIDE, PAIR, "X: " + "x" * 28_000))
        self.assertEqual(problem(reply), (431, "too_large"))


class Headers(OnTheWire):
    def test_malformed_headers_are_refused_and_closed(self):
        for header in ("Transfer-Encoding : chunked", "Content-Length\t: 3", "If-Match : x", ": x",
                       "X: a\rb"):
            with self.subTest(header):
                request = with_body("PUT /v1/worlds/bad", b"{}", header) + head("GET /healthz")
                self.assertEqual(set(statuses_in(self.half_close_after(request))), {400})
                self.assertEqual(self.call("GET /v1/worlds/bad").status, 404)

    def test_a_folded_header_is_never_dropped(self):
        self.call("PUT /v1/worlds/folded", {})
        reply = self.ask(with_body("PUT /v1/worlds/folded", b"{}", "If-None-Match:\r\n *"))
        self.assertIn(reply.status, (400, 412))

    def test_chunked_twice_is_not_chunked_once(self):
        reply = self.ask(head(COLLIDE, *["Transfer-Encoding: chunked"] * 2))
        self.assertEqual(problem(reply), MALFORMED)

    def test_a_list_may_take_several_lines(self):
        lines = ("Accept: text/html", "Accept: application/msgpack")
        reply = self.ask(with_body(COLLIDE, PAIR, *lines))
        self.assertEqual(reply.headers["Content-Type"], "application/msgpack")

    def test_a_put_in_parts_is_refused(self):
        part = "Content-Range: bytes 0-1/9"
        reply = self.ask(with_body("PUT /v1/worlds/part", b"{}", part))
        self.assertEqual(problem(reply), MALFORMED)
        self.assertEqual(self.ask(head("GET /v1/worlds/part", part)).status, 404)
        self.assertEqual(self.ask(with_body(COLLIDE, PAIR, part)).status, 200)

    def test_a_compressed_body_is_refused_as_such(self):
        for line in (COLLIDE, "PUT /v1/meshes/m"):
            for codings in (["gzip"], ["identity, br"], ["identity", "zstd"]):
                headers = [f"Content-Encoding: {coding}" for coding in codings]
                reply = self.ask(with_body(line, gzip.compress(PAIR), *headers))
                self.assertEqual(problem(reply), (415, "unsupported_encoding"))
                self.assertEqual(reply.headers["Accept-Encoding"], "identity")
        for coding in ("Identity ", ""):
            reply = self.ask(with_body(COLLIDE, PAIR, f"Content-Encoding: {coding}"))
            self.assertEqual(reply.status, 200)

    def test_space_after_a_host_or_an_origin_is_no_part_of_it(self):
        reply = self.ask(b"GET /v1/worlds HTTP/1.1\r\nHost: localhost \t\r\nHost: localhost\r\n"
                         b"Origin: http://localhost:1\t \r\n\r\n")
        self.assertEqual(reply.status, 200)


class WithTokens(OnTheWire):
    flags = FLAGS

    def test_space_after_a_token_is_no_part_of_it(self):
        for token in (ADMIN, scoped("read")):
            reply = self.ask(head("GET /v1/worlds", f"Authorization: {token['Authorization']} \t"))
            self.assertEqual(reply.status, 200)

    def test_a_whole_url_needs_the_rights_of_its_path(self):
        token = f"Authorization: {scoped('read', 'mine')['Authorization']}"
        for name, status in (("mine", 404), ("other", 403)):
            reply = self.ask(head(f"GET http://any.test/v1/worlds/{name}", token))
            self.assertEqual(reply.status, status)
        self.assertEqual(self.ask(head("GET http://any.test/v1/worlds")).status, 401)


class WholeUrls(OnTheWire):
    def test_they_are_routed_by_their_path_and_query(self):
        for name in "ab":
            reply = self.ask(with_body(f"PUT HTTPS://localhost:1/v1/worlds/{name}", b"{}"))
            self.assertEqual(reply.status, 201)
        page = json.loads(self.ask(head("GET http://[::1]/v1/worlds?limit=1")).body)
        self.assertEqual(page["next"], "a")
        for url in ("http://localhost", "http://localhost?a=/b"):
            self.assertEqual(self.ask(head(f"GET {url}")).body, self.call("GET /").body)

    def test_their_host_is_checked_in_place_of_the_header(self):
        reply = self.ask(head("GET http://far.test/v1/worlds"))
        self.assertEqual(problem(reply), (403, "forbidden"))
        reply = self.ask(b"GET http://localhost/v1/worlds HTTP/1.1\r\nHost: far.test\r\n\r\n")
        self.assertEqual(reply.status, 200)

    def test_they_need_a_host_and_no_user(self):
        for url in ("http:///v1/worlds", "http://localhost@far.test/v1/worlds"):
            self.assertEqual(problem(self.ask(head(f"GET {url}"))), MALFORMED)
