"""Has collided judge three moves and a shot. Usage: python3 catch_a_cheat.py [URL]"""
import json
import sys
from typing import Any
from urllib.request import Request, urlopen

WORLD = (sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080") + "/v1/worlds/example"


def call(method: str, path: str, body: object) -> Any:
    with urlopen(Request(WORLD + path, json.dumps(body).encode(), method=method)) as reply:
        return json.load(reply)


person = {"type": "capsule", "radius": 0.4, "height": 1.8}
call("PUT", "", {"durable": False, "bodies": [
    {"id": "floor", "shape": {"type": "halfspace", "normal": [0, 1, 0]}},
    {"id": "wall", "shape": {"type": "aabb", "min": [2, 0, -50], "max": [3, 4, 50]}},
    {"id": "guard", "shape": person, "position": [-5, 0.9, 0]},
    {"id": "runner", "shape": person, "position": [0, 0.9, 0], "mover": {"max_speed": 6}}]})

for time, to in enumerate([[1, 0.9, 0], [4, 0.9, 0], [1, 0.9, 40]], start=1):
    [move] = call("POST", "/tick", {"time": time, "moves": [{"body": "runner", "to": to}]})["moves"]
    verdict = "accepted" if move["accepted"] else move["reason"]
    print(f"move to {to}: {verdict}, now at {[round(value, 1) for value in move['position']]}")

aim = {"shooter": "guard", "origin": [-5, 1.2, 0], "direction": [1, 0, 0]}
[shot] = call("POST", "/tick", {"time": 4, "shots": [aim]})["shots"]
print(f"shot: hit {shot['body']} at {shot['distance']:.1f} m")
