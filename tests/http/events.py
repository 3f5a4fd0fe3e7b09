"""Reads a world's event stream, and keeps a copy of the world from it."""
import json
from typing import Any, Optional

from harness import Server


def without_nulls(members: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in members.items() if value is not None}


class Reader:
    """Follows one world on a connection of its own, from its snapshot on."""

    def __init__(self, server: Server, world: str,
                 headers: Optional[dict[str, str]] = None) -> None:
        self.connection = server.client().connection
        self.connection.request("GET", f"/v1/worlds/{world}/events", headers=headers or {})
        self.response = self.connection.getresponse()
        if self.response.status != 200:
            refusal = self.response.read()
            self.close()
            raise LookupError(f"no stream: {refusal!r}")
        self.snapshot = self._next_event("snapshot")
        self._settings = dict(self.snapshot)
        self._bodies = {body["id"]: body for body in self._settings.pop("bodies")}

    def close(self) -> None:
        self.response.close()
        self.connection.close()

    def block(self) -> list[str]:
        """The lines up to the next empty one; none at the end of the stream."""
        lines: list[str] = []
        while (line := self.response.readline().decode()) != "\n":
            if not line:
                if lines:
                    raise AssertionError("the stream ended within an event")
                break
            lines.append(line.removesuffix("\n"))
        return lines

    def _next_event(self, name: str) -> Any:
        while (lines := self.block()) == [":"]:
            pass
        if lines and (len(lines) != 2 or lines[0] != f"event: {name}"):
            raise AssertionError(f"not a {name} event: {lines}")
        return json.loads(lines[1].removeprefix("data: ")) if lines else None

    def tick(self) -> Any:
        """The next event, which is applied to the copy; None at the end of the stream."""
        event = self._next_event("tick")
        if event:
            self._settings.update(tick=event["tick"], time=event["time"])
            for name in event["remove"]:
                del self._bodies[name]
            for patch in event["upsert"]:
                body = without_nulls({**self._bodies.get(patch["id"], {}), **patch})
                if "mover" in body:
                    body["mover"] = without_nulls(body["mover"])
                self._bodies[patch["id"]] = body
        return event

    def copy(self) -> dict[str, Any]:
        return {**self._settings, "bodies": [body for _, body in sorted(self._bodies.items())]}
