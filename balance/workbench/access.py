"""Lets in only the page that the printed link opens.

Any web site that the designer visits can send requests to 127.0.0.1, and can point a name of its
own there. The token is in the path and not in a cookie, which every other port would receive too.
"""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class AccessCheck:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token.encode()
        self._host = HOST if port == 80 else f"{HOST}:{port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope)
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(
            scope, receive, send_with_headers
        )

    def _refusal(self, scope: Scope) -> str:
        headers, origin = Headers(scope=scope), f"http://{self._host}"
        if headers.getlist("host") != [self._host]:
            return f"The workbench answers only as {self._host}."
        # The link itself may be followed from anywhere, such as an editor's terminal.
        is_visit = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
        is_foreign = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        if headers.get("origin", origin) != origin or (is_foreign and not is_visit):
            return "The workbench answers only its own page."
        first = scope["path"].removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(first.encode(errors="replace"), self._token):
            return "Open the whole link that `balance serve` printed. It is new at each start."
        return ""
