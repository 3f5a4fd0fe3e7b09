"""Mints tokens as a game's backend would, sharing no code with the server."""
import base64
import hmac
import json
import time
from typing import Any

SECRET = "a-secret-of-thirty-two-characters"
ADMIN = {"Authorization": "Bearer admin-token"}
FLAGS = ("--token", "admin-token", "--jwt-secret", SECRET)


def encode(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def sign(claims: Any, secret: str = SECRET, algorithm: str = "HS256",
         digest: str = "sha256", **header: Any) -> str:
    parts = ({"alg": algorithm, **header}, claims)
    signed = ".".join(encode(json.dumps(part).encode()) for part in parts)
    return f"{signed}.{encode(hmac.digest(secret.encode(), signed.encode(), digest))}"


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def scoped(scope: str, *worlds: str, **claims: Any) -> dict[str, str]:
    """The header for a token that lasts an hour."""
    expires = int(time.time()) + 3600
    return bearer(sign({"exp": expires, "scope": scope, "worlds": worlds, **claims}))
