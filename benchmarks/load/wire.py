"""Just enough HTTP for a thousand phones in one process. A client library would cost more than the server."""

import asyncio
import sys
from typing import NamedTuple
from urllib.parse import urlencode

HOST = "127.0.0.1"
BROWSER = (
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/120.0.0.0 Mobile Safari/537.36",
    "Accept-Encoding: gzip, deflate",
    "Accept-Language: zh-TW,zh;q=0.9,en-US;q=0.8,en;q=0.7",
)
DISCONNECTED = (OSError, asyncio.IncompleteReadError)


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class RefusedError(Exception):
    pass


class Browser:
    """A cookie jar and one kept-alive connection. Only Linux lends every 127.x address unasked."""

    def __init__(self, server, number=0):
        self.server = server
        self.address = f"127.1.{number // 250}.{number % 250 + 1}" if sys.platform == "linux" else HOST
        self.cookies = {}
        self._connection = None
        self._turn = asyncio.Lock()

    def _connect(self):
        return asyncio.open_connection(HOST, self.server.port, local_addr=(self.address, 0))

    def _request(self, path, accept, fields=None):
        host = f"{HOST}:{self.server.port}"
        body = urlencode(fields or {})
        lines = [f"{'GET' if fields is None else 'POST'} {path} HTTP/1.1", f"Host: {host}", *BROWSER]
        lines += [f"Accept: {accept}", f"Cookie: {'; '.join(map('='.join, self.cookies.items()))}"]
        if fields is not None:
            lines += [f"Origin: http://{host}", f"Content-Length: {len(body)}"]
            lines += ["Content-Type: application/x-www-form-urlencoded;charset=UTF-8"]
        return "\r\n".join([*lines, "", body]).encode()

    async def _head(self, reader):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").strip().split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        if cookie := headers.get("set-cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        return int(first.split()[1]), headers

    async def ask(self, path, fields=None):
        """A GET, or with `fields` a POST."""
        async with self._turn:
            if self._connection and self._connection[0].at_eof():
                self.hang_up()
            try:
                reader, writer = self._connection = self._connection or await self._connect()
                writer.write(self._request(path, "*/*", fields))
                status, headers = await self._head(reader)
                body = await reader.readexactly(int(headers.get("content-length", 0)))
            except BaseException:
                self.hang_up()
                raise
        if status >= 400:
            raise RefusedError(headers.get("workshop-reason", f"{status} for {path}"))
        return Answer(status, headers, body)

    async def events(self, path):
        """The stream's messages: the server sends each as one chunk."""
        reader, writer = await self._connect()
        try:
            writer.write(self._request(path, "text/event-stream"))
            status, _ = await self._head(reader)
            if status != 200:
                raise RefusedError(f"{status} for {path}")
            while size := int(await reader.readuntil(b"\r\n"), 16):
                yield (await reader.readexactly(size + 2))[:-2]
        finally:
            writer.close()

    def hang_up(self):
        if self._connection:
            self._connection[1].close()
            self._connection = None
