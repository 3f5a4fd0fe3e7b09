"""Shapes and assertions that the tests of the routes share."""
from typing import Any, Optional

from harness import ServerTest, problem

FLOOR = {"vertices": [[-1, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1]],
         "triangles": [[0, 1, 2], [0, 2, 3]]}
GROUND = {"id": "ground", "shape": {"type": "aabb", "min": [-50, -1, -50], "max": [50, 0, 50]}}


def sphere(radius: Any = 1, **members: Any) -> dict[str, Any]:
    return {"type": "sphere", "radius": radius, **members}


def ball(name: Any, x: float = 0, **members: Any) -> dict[str, Any]:
    """A body of radius 1 on the x axis."""
    return {"id": name, "shape": sphere(), "position": [x, 0, 0], **members}


class RouteTest(ServerTest):
    def ok(self, line: str, body: Any = None, status: int = 200) -> Any:
        reply = self.call(line, body)
        self.assertEqual(reply.status, status, reply.body)
        return reply.json if reply.body else None

    def refused(self, line: str, body: Any, pointer: Optional[str], words: str = "",
                kind: tuple[int, str] = (422, "invalid")) -> Any:
        reply = self.call(line, body)
        self.assertEqual(problem(reply), kind, reply.body)
        self.assertEqual(reply.json.get("pointer"), pointer, reply.body)
        self.assertIn(words, reply.json["detail"])
        return reply.json

    def assert_has(self, got: Any, wanted: Any) -> None:
        """Objects may have more members than are wanted, and numbers may differ by 1e-9."""
        if isinstance(wanted, dict):
            for key, value in wanted.items():
                self.assertIn(key, got)
                self.assert_has(got[key], value)
        elif isinstance(wanted, list):
            self.assertEqual(len(got), len(wanted), got)
            for item, value in zip(got, wanted):
                self.assert_has(item, value)
        elif isinstance(wanted, (int, float)) and not isinstance(wanted, bool):
            self.assertAlmostEqual(got, wanted, delta=1e-9)
        else:
            self.assertEqual((type(got), got), (type(wanted), wanted))


class WorldTest(RouteTest):
    """Each test has the world `w` to itself."""

    def create(self, *bodies: Any, **settings: Any) -> Any:
        self.addCleanup(self.call, "DELETE /v1/worlds/w")
        return self.ok("PUT /v1/worlds/w", {"bodies": bodies, **settings}, 201)

    def post(self, op: str, **members: Any) -> Any:
        return self.ok(f"POST /v1/worlds/w/{op}", members)

    def body(self, name: str) -> Any:
        return self.ok(f"GET /v1/worlds/w/bodies/{name}")
