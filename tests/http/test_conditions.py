"""The ETags of worlds and of meshes' geometry, and requests that depend on them."""
from checks import FLOOR, WorldTest, ball
from harness import problem

REPLACED = (412, "world_replaced")


class Conditions(WorldTest):
    flags = ("--cors-origin", "*")

    def setUp(self):
        self.tag = f'"{self.create(ball("b"))["instance"]}"'

    def test_get_and_put_give_the_instance_in_quotes(self):
        self.post("tick", time=1)
        for method in ("GET", "HEAD"):
            headers = self.call(f"{method} /v1/worlds/w", None, {"Origin": "http://a.test"}).headers
            self.assertEqual((headers["ETag"], headers["Cache-Control"]), (self.tag, "no-store"))
            self.assertIn("ETag", headers["Access-Control-Expose-Headers"])
        reply = self.call("PUT /v1/worlds/w", {})
        self.assertEqual(reply.headers["ETag"], f'"{reply.json["instance"]}"')
        self.assertIsNone(self.call("PUT /v1/worlds/w", {}, {"If-None-Match": "*"}).headers["ETag"])

    def test_a_world_that_has_ticked_is_never_called_unmodified(self):
        self.post("tick", time=1)
        reply = self.call("GET /v1/worlds/w", headers={"If-None-Match": self.tag})
        self.assertEqual(reply.json["tick"], 1)

    def test_what_matches(self):
        for form in ("{}", "*", '"a", {}', '{} ,W/"b"', ',"a,b",,\t{} '):
            reply = self.call("PUT /v1/worlds/w", {}, {"If-Match": form.format(self.tag)})
            self.assertEqual(reply.status, 200, form)
            self.tag = reply.headers["ETag"]

    def test_what_does_not_match_changes_nothing(self):
        before = self.ok("GET /v1/worlds/w")
        requests = (("PUT /v1/worlds/w", {}), ("DELETE /v1/worlds/w", None),
                    ("DELETE /v1/worlds/w/bodies/b", None), ("POST /v1/worlds/w/tick", {"time": 1}))
        for header in ('"other"', f"W/{self.tag}", self.tag[1:-1], self.tag[:-1], self.tag + "x",
                       '"*"', '"a, *, b"', ""):
            for line, body in requests:
                reply = self.call(line, body, {"If-Match": header})
                self.assertEqual(problem(reply), REPLACED, header)
        self.assertEqual(self.ok("GET /v1/worlds/w"), before)

    def test_an_absent_world_matches_nothing(self):
        for header in ({"If-Match": "*"}, {"If-Match": self.tag}):
            self.assertEqual(problem(self.call("PUT /v1/worlds/absent", {}, header)), REPLACED)
            self.assertEqual(self.call("DELETE /v1/worlds/absent", None, header).status, 404)

    def test_if_none_match_compares_weakly(self):
        for header in (self.tag, f'"a", W/{self.tag}', "*"):
            for method in ("PUT", "DELETE"):
                reply = self.call(f"{method} /v1/worlds/w", {}, {"If-None-Match": header})
                self.assertEqual(problem(reply), (412, "exists"))
        self.assertEqual(self.call("PUT /v1/worlds/w", {}, {"If-None-Match": '"a"'}).status, 200)

    def test_a_mesh_is_not_changed_regardless(self):
        reply = self.call("PUT /v1/meshes/m", FLOOR, {"If-Match": '"a"'})
        self.assertEqual(problem(reply), (422, "invalid"))
        self.assertEqual(self.call("GET /v1/meshes/m").status, 404)


class GeometryTags(WorldTest):
    SQUARE = {"vertices": [[0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]], "triangles": [[0, 1, 2]]}
    FIELD = {"heights": [[0, 1], [1, 0]], "spacing": [1, 1]}

    def tag_of(self, geometry):
        self.assertLess(self.call("PUT /v1/meshes/m", geometry).status, 300)
        return self.call("GET /v1/meshes/m/geometry").headers["ETag"]

    def ask_unless(self, header):
        return self.call("GET /v1/meshes/m/geometry", None, {"If-None-Match": header})

    def test_a_tag_follows_the_content_where_the_summary_does_not(self):
        contents = [
            self.SQUARE,
            {**self.SQUARE, "triangles": [[0, 2, 3]]},
            {**self.SQUARE, "vertices": self.SQUARE["vertices"][::-1]},
            self.FIELD,
            {**self.FIELD, "heights": [[1, 0], [0, 1]]},
            {**self.FIELD, "spacing": [1, 2]},
        ]
        tags = [self.tag_of(geometry) for geometry in contents]
        self.assertEqual(len(set(tags)), len(contents))
        self.assertEqual([self.tag_of(geometry) for geometry in contents], tags)

    def test_only_a_copy_that_is_still_right_gets_304(self):
        old, tag = self.tag_of(self.FIELD), self.tag_of(self.SQUARE)
        for header in (tag, tag.removeprefix("W/"), f"{old}, {tag}", "*"):
            reply = self.ask_unless(header)
            self.assertEqual((reply.status, reply.headers["ETag"]), (304, tag))
        self.assertEqual(self.ask_unless(old).json, self.SQUARE)
        self.call("DELETE /v1/meshes/m")
        self.assertEqual(self.ask_unless(tag).status, 404)
