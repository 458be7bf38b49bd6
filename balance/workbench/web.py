"""Makes routes of plain functions, and reads what the page sends without trusting it."""

import json
import math
import os
import traceback
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from balance.errors import BalanceError
from balance.inputs.files import MB
from balance.inputs.problems import spelling_help
from sims.keys import Refusal

MAX_MESSAGE = 10 * MB


@dataclass(frozen=True)
class Sent:
    """A JSON object from the page. Each method raises `Refusal` for a value of the wrong kind."""

    data: Mapping[str, Any]

    def text(self, key: str) -> str:
        text: str = self._get(key, str, "", "text")
        return text.encode(errors="replace").decode()  # Half of a surrogate pair is no text.

    def flag(self, key: str) -> bool:
        return bool(self._get(key, bool, False, "true or false"))

    def items(self, key: str) -> list[Any]:
        return list(self._get(key, list, [], "a list"))

    def parts(self, key: str) -> list["Sent"]:
        if not all(isinstance(each, dict) for each in self.items(key)):
            raise Refusal(f"The {key} must be a list of objects.")
        return list(map(Sent, self.items(key)))

    def whole(self, key: str, low: int, high: int) -> int:
        value = self.data.get(key)
        if type(value) is not int or not low <= value <= high:
            raise Refusal(f"The {key} must be a whole number from {low:,} to {high:,}.")
        return value

    def number(self, key: str) -> float:
        value: Any = self.data.get(key)
        if type(value) not in (int, float) or not abs(value) < 1e15:
            raise Refusal(f"The {key} must be a number.")
        return int(value) if value == int(value) else float(value)

    def choice(self, key: str, choices: Collection[str]) -> str:
        if (word := self.text(key)) not in choices:
            raise Refusal(f'There is no {key} "{word[:60]}".', word, tuple(choices))
        return word

    def _get(self, key: str, kind: type, default: Any, wanted: str) -> Any:
        if not isinstance(value := self.data.get(key, default), kind):
            raise Refusal(f"The {key} must be {wanted}.")
        return value


def post(path: str, handle: Callable[[Sent], Any]) -> Route:
    """`handle` runs in a thread, and what it returns is sent as JSON."""

    def parse(request: Request, body: bytes) -> Any:
        try:
            data = json.loads(body or b"{}")
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict):
            raise Refusal("The request must be a JSON object.")
        return handle(Sent(data))

    return upload(path, parse, MAX_MESSAGE)


def upload(path: str, handle: Callable[[Request, bytes], Any], limit: int) -> Route:
    """The same for a body of any kind, which is not read beyond `limit` bytes."""

    def answer(request: Request, body: bytes) -> Response:
        try:
            return json_response(handle(request, body))
        except Exception as error:
            is_expected = isinstance(error, BalanceError | Refusal)
            return json_response({"error": explained(error)}, 400 if is_expected else 500)

    async def endpoint(request: Request) -> Response:
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    message = f"This is too large: the limit is {limit // MB} MB."
                    return json_response({"error": message}, 413)
        except ClientDisconnect:
            return Response(status_code=400)
        return await run_in_threadpool(answer, request, bytes(body))

    return Route(path, endpoint, methods=["POST"])


def explained(error: Exception) -> str:
    """Any failure, in words for the page."""
    if isinstance(error, Refusal):
        return f"{error.message} {spelling_help(error.word, error.choices)}".strip()
    if isinstance(error, BalanceError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return ": ".join(str(part) for part in (error.filename, error.strerror) if part) + "."
    if os.environ.get("BALANCE_TRACEBACK"):
        traceback.print_exception(error)
    return (
        f"balance failed: {type(error).__name__}: {error}\nThis is a fault in the tool or in a "
        "game. Start it with BALANCE_TRACEBACK=1 to see where."
    )


def json_response(data: Any, status: int = 200) -> Response:
    return Response(json.dumps(_finite(data)), status, media_type="application/json")


def _finite(data: Any) -> Any:
    """JSON has no NaN."""
    if isinstance(data, Mapping):
        return {key: _finite(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_finite, data))
    return None if isinstance(data, float) and not math.isfinite(data) else data
