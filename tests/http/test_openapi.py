"""The OpenAPI document against the server: its examples are true, and replies fit its schemas."""
import re
from urllib.parse import urlencode

from jsonschema import Draft202012Validator

from checks import RouteTest, ball, sphere
from events import Reader

WORLD = "/v1/worlds/{name}"
EVENTS = WORLD + "/events"
MESH = "/v1/meshes/{name}"


def closed(schema):
    """Replies may grow, but today's must have no member that the document leaves out."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return {**inner, "additionalProperties": False} if "properties" in schema else inner


def without_instances(value):
    if isinstance(value, list):
        return [without_instances(item) for item in value]
    if isinstance(value, dict):
        return {key: without_instances(item) for key, item in value.items() if key != "instance"}
    return value


class OpenApi(RouteTest):
    def setUp(self):
        self.document = self.ok("GET /openapi.json")
        self.components = closed(self.document["components"])

    def resolve(self, item):
        for key in item.get("$ref", "#").split("/")[1:]:
            item = (self.document if key == "components" else item)[key]
        return item

    def validate(self, value, media):
        Draft202012Validator({**media["schema"], "components": self.components}).validate(value)

    def send(self, method, path, body=None):
        """Sends the example, or `body`, and checks the reply. Returns it, with its description."""
        item = self.document["paths"][path]
        for parameter in map(self.resolve, item.get("parameters", [])):
            path = path.replace("{" + parameter["name"] + "}", parameter["example"])
        if body is None and "requestBody" in item[method]:
            media = item[method]["requestBody"]["content"]["application/json"]
            body = media["example"]
            self.validate(body, media)
        query = {parameter["name"]: parameter["example"]
                 for parameter in item[method].get("parameters", [])
                 if "example" in parameter and parameter["in"] == "query"}
        path += f"?{urlencode(query)}" if query else ""
        reply = self.call(f"{method.upper()} {path}", body)
        response = self.resolve(item[method]["responses"][str(reply.status)])
        self.assertEqual(bool(reply.body), "content" in response)
        media = response["content"][reply.headers.get_content_type()] if reply.body else {}
        if media:
            self.validate(reply.json, media)
        return reply, media

    def start_afresh(self):
        self.call("DELETE /v1/worlds/sample")
        for path in (MESH, WORLD):
            self.assertLess(self.send("put", path)[0].status, 300)

    def test_schemas_are_valid_and_all_used(self):
        schemas = self.document["components"]["schemas"]
        for schema in schemas.values():
            Draft202012Validator.check_schema(schema)
        named = re.findall(r"#/components/schemas/(\w+)", str(self.document))
        self.assertEqual(set(named), set(schemas))

    def test_messagepack_is_offered_beside_json(self):
        for path, item in self.document["paths"].items():
            for method in item.keys() - {"parameters"}:
                messages = {"request": item[method].get("requestBody", {}),
                            **item[method]["responses"]}
                for name, message in messages.items():
                    content = self.resolve(message).get("content", {})
                    is_upload = path in (MESH, WORLD + "/map") and name == "request"
                    with self.subTest(method=method, path=path, message=name):
                        if "application/json" in content and "/v1/" in path and not is_upload:
                            self.assertEqual(content["application/msgpack"]["schema"],
                                             content["application/json"]["schema"])
                        else:
                            self.assertNotIn("application/msgpack", content)

    def test_every_example_is_true(self):
        for path, item in self.document["paths"].items():
            if path in (EVENTS, WORLD + "/recording", "/metrics"):  # none is JSON
                continue
            for method in sorted(item.keys() - {"parameters"}):
                with self.subTest(method=method, path=path):
                    self.start_afresh()
                    if (method, path) == ("delete", MESH):
                        self.send("delete", WORLD)
                    reply, media = self.send(method, path)
                    self.assertLess(reply.status, 300, reply.body)
                    if media and path != "/openapi.json":
                        self.assert_has(reply.json, without_instances(media["example"]))

    def test_other_forms_of_reply_fit(self):
        self.start_afresh()
        below = {"type": "halfspace", "normal": [0, 1, 0]}
        shot = {"shooter": "p1", "origin": [0, 1, 0], "direction": [1, 0, 0]}
        queries = [{"op": "pairs", "contacts": True},
                   {"op": "slide", "body": "p1", "motion": [0, 5, 0]},
                   {"op": "raycast", "origin": [4, 9, 0], "to": [4, -9, 0], "all": True}, {}]
        tick = {"time": 1, "upsert": [ball("zone", trigger=True), ball("deep", shape=below)],
                "moves": [{"body": "p1", "to": [0, 1, 40]}, {},
                          {"body": "p1", "motion": [0, -1, 0], "contacts": True}],
                "queries": queries,
                "shots": [{**shot, "all": True}, {**shot, "target": "ground"}, {}]}
        reader = Reader(self.server, "sample")
        for method, path, body, status in (
            ("post", WORLD + "/tick", tick, 200),
            ("post", WORLD + "/tick", {"time": 0}, 409),
            ("post", "/v1/contact", {"a": below, "b": below}, 200),
            ("post", "/v1/sweep", {"a": below, "b": below}, 200),
            ("post", "/v1/intersect", {"a": sphere(), "b": below}, 200),
            ("post", "/v1/contact", b"{", 400),
            ("post", "/v1/contact", {}, 422),
            ("delete", MESH, None, 409),
            ("delete", WORLD, None, 204),
            ("get", WORLD, None, 404),
        ):
            self.assertEqual(self.send(method, path, body)[0].status, status, path)
        stream = self.document["paths"][EVENTS]["get"]["responses"]["200"]["content"]
        for event in (reader.snapshot, reader.tick()):
            self.validate(event, stream["text/event-stream"])
