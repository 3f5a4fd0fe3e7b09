"""Who is let in: the admin token, the Host and Origin checks, and CORS."""
import tempfile
import unittest
from pathlib import Path

from harness import Server, ServerTest, problem
from wire import Wire, head, run_program

TOKEN = "c0rrect-h0rse"
ADMIN = {"Authorization": f"Bearer {TOKEN}"}
GAME = "https://game.test"
WORLDS = "GET /v1/worlds"


def preflight(origin):
    return {"Origin": origin, "Access-Control-Request-Method": "PUT",
            "Access-Control-Request-Headers": "authorization,x-trace"}


class WithToken(ServerTest):
    flags = ("--token", TOKEN, "--cors-origin", GAME, "--log-level", "debug")

    def test_every_documented_route_but_the_public_ones_needs_it(self):
        paths = self.call("GET /openapi.json").json["paths"]
        methods = {"get", "put", "post", "patch", "delete"}
        lines = {f"{method.upper()} {path.replace('{', '').replace('}', '')}"
                 for path in paths for method in methods & set(paths[path])}
        open_lines = {line for line in lines if self.call(line).status != 401}
        self.assertEqual(open_lines - {"GET /"},
                         {"GET /healthz", "GET /readyz", "GET /openapi.json"})
        self.assertNotIn(401, [self.call(line, headers=ADMIN).status for line in lines])

    def test_the_root_needs_none(self):
        self.assertNotEqual(self.call("GET /").status, 401)

    def test_anything_but_the_token_is_refused(self):
        for value in ("", "Bearer", TOKEN, f"Basic {TOKEN}", f"Bearer {TOKEN[:-1]}",
                      f"Bearer {TOKEN}x", f"Bearer {TOKEN.upper()}"):
            reply = self.call(WORLDS, headers={"Authorization": value})
            self.assertEqual(problem(reply), (401, "unauthorized"))
            self.assertTrue(reply.headers["WWW-Authenticate"].startswith("Bearer"))

    def test_it_travels_only_in_the_header_and_is_never_logged(self):
        self.assertEqual(self.call(f"{WORLDS}?access_token={TOKEN}").status, 401)
        self.assertEqual(self.call(WORLDS, headers={"Cookie": f"token={TOKEN}"}).status, 401)
        self.assertEqual(self.call(WORLDS, headers=ADMIN).status, 200)
        self.server.wait_for_log("request")
        self.assertNotIn(TOKEN, self.server.log_text())

    def test_the_scheme_may_be_in_any_case(self):
        reply = self.call(WORLDS, headers={"authorization": f"bearer  {TOKEN}"})
        self.assertEqual(reply.status, 200)

    def test_a_path_that_only_starts_like_a_public_one_needs_it(self):
        for path in ("/healthz/../v1/worlds", "//v1/worlds", "/healthzz", "/v1/worlds?/healthz"):
            self.assertEqual(self.call(f"GET {path}").status, 401)

    def test_a_refused_write_changes_nothing(self):
        self.assertEqual(self.call("PUT /v1/worlds/w", {}, preflight(GAME)).status, 401)
        self.assertEqual(self.call("GET /v1/worlds/w", headers=ADMIN).status, 404)

    def test_a_large_body_is_not_waited_for(self):
        with Wire(self.server) as wire:
            reply = wire.ask(head("PUT /v1/meshes/m", "Content-Length: 100000000"))
            self.assertEqual(problem(reply), (401, "unauthorized"))

    def test_it_stands_in_for_the_host_and_origin_checks(self):
        foreign = {"Host": "far.test", "Origin": "http://far.test"}
        reply = self.call(WORLDS, headers={**ADMIN, **foreign})
        self.assertEqual(reply.status, 200)
        self.assertNotIn("Access-Control-Allow-Origin", reply.headers)

    def test_preflight_needs_none(self):
        reply = self.call("OPTIONS /v1/worlds/w", headers=preflight(GAME))
        self.assertEqual((reply.status, reply.headers["Access-Control-Allow-Origin"]), (204, GAME))
        self.assertIn("PUT", reply.headers["Access-Control-Allow-Methods"])
        self.assertEqual(reply.headers["Access-Control-Allow-Headers"], "authorization,x-trace")

    def test_preflight_from_elsewhere_is_refused(self):
        reply = self.call("OPTIONS /v1/worlds/w", headers=preflight("https://far.test"))
        self.assertEqual(problem(reply), (403, "forbidden"))
        self.assertNotIn("Access-Control-Allow-Origin", reply.headers)

    def test_an_allowed_page_can_read_a_refusal(self):
        reply = self.call(WORLDS, headers={"Origin": GAME})
        self.assertEqual((reply.status, reply.headers["Access-Control-Allow-Origin"]), (401, GAME))
        self.assertIn("Retry-After", reply.headers["Access-Control-Expose-Headers"])
        self.assertEqual(reply.headers["Vary"], "Origin")


class TokenFile(unittest.TestCase):
    def setUp(self):
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "token"

    def test_as_a_windows_editor_saves_it(self):
        self.file.write_bytes(f"\ufeff{TOKEN} \r\n".encode())
        with Server("--token-file", str(self.file)) as server:
            self.assertEqual(server.call(WORLDS).status, 401)
            self.assertEqual(server.call(WORLDS, headers=ADMIN).status, 200)

    def test_an_unusable_one_stops_the_start_and_is_not_shown(self):
        for content, cause in ((None, "No such file"), (b"\n", "one word"),
                               (f"{TOKEN}\nmore".encode(), "one word"),
                               (TOKEN.encode("utf-16"), "UTF-8")):
            if content is not None:
                self.file.write_bytes(content)
            status, output = run_program("--token-file", str(self.file))
            self.assertEqual(status, 1)
            self.assertIn(cause, output)
            self.assertNotIn(TOKEN, output)


class WithoutToken(ServerTest):
    flags = ("--cors-origin", f"http://other.test:3000,{GAME}/", "--allow-host", "collided.test")

    def status(self, **headers):
        return self.call(WORLDS, headers=headers).status

    def test_hosts_that_are_answered(self):
        for host in ("localhost", "LOCALHOST:1", "game.localhost", "127.0.0.1", "127.8.9.1:80",
                     "[::1]:8080", "collided.test:8080"):
            self.assertEqual(self.status(Host=host), 200, host)

    def test_hosts_that_are_refused(self):
        for host in ("far.test", "localhost.far.test", "127.0.0.1.far.test", "notlocalhost", "",
                     "localhost@far.test", "localhost:80@far.test", "192.0.2.1", "[::1", "x" * 999):
            reply = self.call(WORLDS, headers={"Host": host})
            self.assertEqual(problem(reply), (403, "forbidden"), host)

    def test_public_routes_skip_the_host_check(self):
        for path in ("/healthz", "/readyz", "/openapi.json", "/"):
            self.assertNotEqual(self.call(f"GET {path}", headers={"Host": "far.test"}).status, 403)

    def test_origins_that_are_answered(self):
        for origin in ("http://localhost:3000", "https://127.0.0.1", "http://[::1]:1", GAME):
            self.assertEqual(self.status(Origin=origin), 200, origin)
        self.assertEqual(self.status(Host="collided.test:1", Origin="http://collided.test:1"), 200)

    def test_origins_that_are_refused(self):
        for origin in ("null", "", "http://far.test", "http://localhost.far.test", "localhost",
                       "http://game.test", f"{GAME}:444", f"{GAME}.far.test"):
            self.assertEqual(self.status(Origin=origin), 403, origin)

    def test_only_listed_origins_may_read_replies(self):
        for origin, shared in ((GAME, GAME), ("http://localhost:3000", None)):
            reply = self.call(WORLDS, headers={"Origin": origin})
            self.assertEqual(reply.headers["Access-Control-Allow-Origin"], shared)


class Insecure(ServerTest):
    flags = ("--insecure",)

    def test_addresses_are_answered_but_not_other_names_or_pages(self):
        for headers, status in (({"Host": "192.0.2.1:8080"}, 200), ({"Host": "far.test"}, 403),
                                ({"Host": "192.0.2.1", "Origin": "http://192.0.2.1"}, 200),
                                ({"Host": "192.0.2.1", "Origin": "http://192.0.2.2"}, 403)):
            self.assertEqual(self.call(WORLDS, headers=headers).status, status, headers)


class AnyOrigin(ServerTest):
    flags = ("--cors-origin", "*")

    def test_any_page_may_read_and_the_log_warns_of_it(self):
        reply = self.call(WORLDS, headers={"Origin": GAME})
        self.assertEqual((reply.status, reply.headers["Access-Control-Allow-Origin"]), (200, GAME))
        self.assertIn("every web page may do anything", self.server.log_text())
