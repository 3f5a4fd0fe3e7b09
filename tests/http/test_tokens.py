"""Scoped tokens: which are accepted, and what each may do."""
import random
import time
import unittest

from checks import FLOOR, GROUND, ball, sphere
from events import Reader
from harness import Server, ServerTest, problem
from tokens import ADMIN, FLAGS, SECRET, bearer, encode, scoped, sign
from wire import PAIR, Wire, head

PLAYER = scoped("query", "w", layers=["default", "props"])


class WithTokens(ServerTest):
    flags = FLAGS

    def admin(self, line, body=None):
        reply = self.call(line, body, ADMIN)
        self.assertLess(reply.status, 300, reply.body)
        return reply


class Acceptance(WithTokens):
    def test_bad_tokens_are_refused_with_the_cause(self):
        now = time.time()
        good = {"exp": now + 60, "scope": "read", "worlds": ["w"]}
        header, claims, signature = sign(good).split(".")
        unsigned = sign(good, algorithm="none")
        forged = [sign(good, SECRET + "x"), sign(good, ""), unsigned,
                  unsigned[:unsigned.rindex(".") + 1],
                  sign(good, algorithm="HS512", digest="sha512"), sign(good, algorithm="RS256"),
                  sign(good, algorithm="ES256"), f"{header}.{claims}.", f"{header}.{claims}",
                  f"{header}.{claims}.{signature[:-2]}", f"{encode(b'{}')}.{claims}.{signature}",
                  f"{header}.{sign({**good, 'scope': 'write'}).split('.')[1]}.{signature}",
                  "..", "x", SECRET]
        cases = [(token, "HS256") for token in forged] + [
            (sign({"scope": "read"}), "`exp`"), (sign([]), "`exp`"),
            (sign({"exp": now + 60}), "`scope`")]
        cases += [(sign(good, typ=kind), "`typ`") for kind in ("logout+jwt", "text/jwt", "")]
        cases += [(sign(good, region="eu", crit=names), "`crit`")
                  for names in (["region"], [], None)]
        cases += [(sign({**good, **change}), cause) for change, cause in (
            ({"exp": now - 1}, "expired"), ({"exp": "soon"}, "`exp`"),
            ({"exp": 1000 * now}, "milliseconds"), ({"nbf": now + 50}, "`nbf`"),
            ({"scope": "admin"}, "`scope`"), ({"scope": "none"}, "`scope`"),
            ({"worlds": "w"}, "`worlds`"), ({"worlds": ["*"]}, "`worlds`"),
            ({"worlds": [1]}, "`worlds`"), ({"scope": "query"}, "`layers`"))]
        for token, cause in cases:
            with self.subTest(token=token):
                reply = self.call("POST /v1/collide", PAIR, bearer(sign(good)))
                self.assertEqual(reply.status, 200)
                reply = self.call("POST /v1/collide", PAIR, bearer(token))
                self.assertEqual(problem(reply), (401, "unauthorized"))
                self.assertIn(cause, reply.json["detail"])

    def test_other_claims_are_ignored(self):
        token = scoped("query", sub="player 7", iat=1, nbf=1, extra={"a": [None]})
        self.assertEqual(self.call("POST /v1/collide", PAIR, token).status, 200)

    def test_oauth_access_tokens_are_accepted(self):
        claims = {"exp": time.time() + 3600, "scope": "query"}
        for kind in ("JWT", "jwt", "application/JWT", "at+jwt", "Application/AT+JWT"):
            token = bearer(sign(claims, typ=kind, kid="one", region="eu"))
            self.assertEqual(self.call("POST /v1/collide", PAIR, token).status, 200, kind)

    def test_the_widest_of_a_list_of_scopes_counts(self):
        for scopes, status in (("openid write read", 201), ("read  admin write:orders", 403),
                               ("openid reader", 401)):
            reply = self.call("PUT /v1/worlds/listed", {}, scoped(scopes, "listed"))
            self.assertEqual(reply.status, status, scopes)

    def test_expiry_ends_a_stream_and_a_connection_does_not_outlast_it(self):
        self.admin("PUT /v1/worlds/w", {})
        token = scoped("read", "w", exp=time.time() + 1.5)
        self.assertEqual(self.call("GET /v1/worlds/w", headers=token).status, 200)
        self.assertIsNone(Reader(self.server, "w", token).tick())
        self.assertEqual(self.call("GET /v1/worlds/w", headers=token).status, 401)

    def test_a_world_is_the_same_however_the_path_spells_it(self):
        name = "w" * 64
        self.admin(f"PUT /v1/worlds/{name}", {})
        for spelling, status in (("%77" * 64, 200), (name + "w", 403), (name + "%00", 403),
                                 ("%77" * 65, 403), (name + "%", 403)):
            reply = self.call(f"GET /v1/worlds/{spelling}", headers=scoped("read", name))
            self.assertEqual(reply.status, status, spelling)

    def test_a_body_is_not_awaited_from_a_token_that_may_not_send_it(self):
        for line, status in (("PUT /v1/meshes/m", 403), ("POST /v1/batch", 422),
                             ("POST /v1/worlds/other/batch", 403)):
            with Wire(self.server) as wire:
                request = head(line, f"Authorization: {PLAYER['Authorization']}",
                               "Content-Length: 1000000")
                self.assertEqual(wire.ask(request).status, status)


class SecretAlone(unittest.TestCase):
    def test_it_lets_in_scoped_tokens_only(self):
        with Server("--jwt-secret", SECRET, "--log-level", "debug") as server:
            self.assertEqual(server.call("GET /v1/worlds").status, 401)
            token = scoped("read")
            self.assertEqual(server.call("GET /v1/worlds", headers=token).status, 200)
            server.wait_for_log("request")
            for hidden in (SECRET, token["Authorization"][-40:]):
                self.assertNotIn(hidden, server.log_text())


def least_scope(method, path):
    """The rules as the manual states them, apart from the server's own table."""
    if not path.startswith("/v1/"):
        return "admin" if path == "/metrics" else None
    if path.startswith("/v1/meshes"):
        return "read" if method == "get" and "{name}" in path else "admin"
    if method == "get":
        return "read"
    return "query" if method == "post" and not path.endswith("/tick") else "write"


class EveryRoute(WithTokens):
    SCOPES = [None, "query", "read", "write", "admin"]

    def status_of(self, method, path, headers):
        """Sends the route's own example to a world that is as the examples expect it."""
        name = "floor" if path.startswith("/v1/meshes") else "arena"
        body = self.paths[path][method].get("requestBody")
        client = self.server.client()
        reply = client.call(
            ("HEAD" if path.endswith("/events") else method.upper()) + " "
            + path.format(name=name, id="crate").replace("/map", "/map?solid=ground"),
            body and body["content"]["application/json"]["example"], headers)
        client.connection.close()
        return reply.status

    def check(self, method, path, scope, world):
        for each in ("/v1/meshes/{name}", "/v1/worlds/{name}"):
            self.assertLess(self.status_of("put", each, ADMIN), 300)
        if path.endswith("/recording"):
            self.assertEqual(self.call("PUT /v1/worlds/arena", {"record": True}, ADMIN).status, 200)
        headers = {None: {}, "admin": ADMIN}.get(
            scope, scoped(scope, world, layers=["default", "props"]))
        status = self.status_of(method, path, headers)
        is_foreign = "{name}" in path and world != "arena" and scope != "admin"
        if self.SCOPES.index(scope) < self.SCOPES.index(least_scope(method, path)) or is_foreign:
            self.assertEqual(status, 403 if scope else 401)
        else:
            is_in_use = (method, path) == ("delete", "/v1/meshes/{name}")
            self.assertIn(status, [409] if is_in_use else [200, 201, 204])

    def test_with_every_kind_of_token(self):
        self.paths = self.call("GET /openapi.json").json["paths"]
        kinds = [(scope, world) for scope in self.SCOPES for world in ("arena", "other")]
        for path, item in self.paths.items():
            for method in item.keys() - {"parameters"}:
                for scope, world in kinds:
                    with self.subTest(method=method, path=path, scope=scope, world=world):
                        self.check(method, path, scope, world)


class Readers(WithTokens):
    def test_a_list_pages_through_only_their_worlds(self):
        for name in "abcde":
            self.admin(f"PUT /v1/worlds/{name}", {})
        token = scoped("read", "e", "b", "gone", "d", "b")
        pages = [self.call(f"GET /v1/worlds?limit=2{after}", headers=token).json
                 for after in ("", "&after=d")]
        self.assertEqual([([world["name"] for world in page["worlds"]], page["next"])
                          for page in pages], [(["b", "d"], "d"), (["e"], None)])

    def test_a_foreign_world_is_refused_whether_or_not_it_exists(self):
        self.admin("PUT /v1/worlds/theirs", {})
        for name in ("theirs", "%74heirs", "absent", "Mine"):
            reply = self.call(f"GET /v1/worlds/{name}", headers=scoped("write", "mine"))
            self.assertEqual(problem(reply), (403, "forbidden"))

    def test_stored_meshes_are_for_those_whose_worlds_use_them(self):
        for name in ("used", "unused"):
            self.admin(f"PUT /v1/meshes/{name}", FLOOR)
        body = {"id": "level", "shape": {"type": "mesh", "mesh": "used"}}
        self.admin("PUT /v1/worlds/w", {"bodies": [body]})

        def statuses(token, name):
            shape = {"type": "compound", "shapes": [{"type": "mesh", "mesh": name}]}
            return [self.call(line, body, token).status for line, body in (
                (f"GET /v1/meshes/{name}/geometry", None),
                (f"GET /v1/meshes/{name}/nodes", None),
                ("POST /v1/collide", {"a": sphere(), "b": shape}),
                ("POST /v1/worlds/w/collide", {"shape": shape}))]

        reader, writer = scoped("read", "w"), scoped("write", "w")
        self.assertEqual(statuses(reader, "used"), [200, 200, 200, 200])
        self.assertEqual(statuses(writer, "unused"), [403, 403, 200, 200])
        self.admin("DELETE /v1/worlds/w/bodies/level")
        for name in ("used", "unused", "absent"):
            self.assertEqual(statuses(reader, name), [403] * 4)
        self.admin("PUT /v1/worlds/w/bodies/level", body)
        for name in ("used", "absent"):
            self.assertEqual(statuses(PLAYER, name), [403] * 4)


def random_body(dice, name, layer):
    kind = dice.choice([{}, {}, {"trigger": True}, {"mover": {"max_speed": 5}},
                        {"mover": {"max_speed": 5, "blocked_by": ["default", "enemies"]}}])
    return ball(name, position=[dice.uniform(-4, 4), 1, dice.uniform(-4, 4)], layer=layer, **kind)


def random_query(dice, names):
    def vector():
        return [dice.uniform(-5, 5), dice.uniform(-1, 2), dice.uniform(-5, 5)]

    probe = dice.choice([{"body": dice.choice(names)}, {"shape": sphere(2, position=vector())}])
    query = dice.choice([
        {"op": "raycast", "origin": vector(), "to": vector(), dice.choice(["any", "all"]): True},
        {"op": "raycast", "origin": vector(), "direction": vector()},
        {"op": "sweep", **probe, "motion": dice.choice([vector(), "bad"])},
        {"op": "collide", **probe},
        {"op": "contact", **probe, "max_distance": 3, "limit": 2},
        {"op": "pairs", "contacts": True},
        {"op": "intersect", "a": dice.choice(names), "b": dice.choice(names)},
        {"op": "visible", "among": [dice.choice(["props", "enemies"])], "lookahead": 0.2,
         "viewers": dice.choice([None, dice.sample(names, 1)])},
        {"op": "trajectory", "origin": vector(), "velocity": vector(), "seconds": 2,
         "radius": 0.5, "max_bounces": 3, "hitboxes": True},
        {"op": "slide", "body": dice.choice(names), "motion": vector()}])
    return {**query, "triggers": dice.random() < 0.5, "exclude": dice.sample(names, 2),
            "layers": dice.choice([None, None, ["enemies"], ["enemies", "props"]])}


class Players(WithTokens):
    def test_they_get_the_answers_of_a_world_without_the_other_bodies(self):
        dice = random.Random(2)
        seen = [GROUND] + [random_body(dice, f"s{i}", "props") for i in range(12)]
        hidden = [random_body(dice, f"h{i}", "enemies") for i in range(12)]
        queries = [random_query(dice, [body["id"] for body in seen + hidden]) for _ in range(600)]

        def answers(bodies, token):
            self.admin("PUT /v1/worlds/w", {"bodies": bodies})
            return [self.call("POST /v1/worlds/w/batch", {"queries": [query]}, token).json
                    for query in queries]

        without = answers(seen, ADMIN)
        self.assertEqual(answers(seen + hidden, PLAYER), without)
        self.assertNotEqual(answers(seen + hidden, ADMIN), without)

    def test_the_past_is_forbidden(self):
        self.admin("PUT /v1/worlds/w", {})
        reply = self.call("POST /v1/worlds/w/pairs", {"at": 0}, PLAYER)
        self.assertEqual((problem(reply), reply.json["pointer"]), ((403, "forbidden"), "/at"))
        batch = {"queries": [{"op": "pairs", "at": 0}]}
        reply = self.call("POST /v1/worlds/w/batch", batch, PLAYER)
        self.assertEqual(reply.json["results"][0]["error"]["code"], "forbidden")

    def test_they_have_a_work_limit_of_their_own(self):
        with Server(*FLAGS, "--max-query-seconds", "0.001ms") as server:
            server.call("PUT /v1/worlds/w", {"bodies": [ball(i) for i in range(200)]}, ADMIN)
            reply = server.call("POST /v1/worlds/w/pairs", {}, PLAYER)
            self.assertEqual(problem(reply), (422, "too_complex"))
            reply = server.call("POST /v1/worlds/w/pairs", {}, scoped("read", "w"))
            self.assertEqual(reply.status, 200)
