"""Asks pyright's language server where names are declared."""

import json
import subprocess
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlparse

SERVER = Path(__file__).parent / "node_modules" / "pyright" / "langserver.index.js"


class Place(NamedTuple):
    """Where a name starts: a line from 1, and a column in UTF-16 units from 0."""

    file: str
    line: int
    column: int


class Pyright:
    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace
        self.process = subprocess.Popen(
            ["node", str(SERVER), "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.requests = 0
        self.open_file = ""
        folders = [{"uri": workspace.as_uri(), "name": "checkout"}]
        self.request("initialize", {"processId": None, "capabilities": {}, "workspaceFolders": folders})
        self.send({"method": "initialized", "params": {}})
        self.send({"method": "workspace/didChangeConfiguration", "params": {"settings": {}}})

    def close(self) -> None:
        self.process.kill()
        self.process.wait()

    def send(self, message: dict[str, Any]) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> dict[str, Any]:
        assert self.process.stdout
        length = 0
        while header := self.process.stdout.readline().strip():
            name, _, value = header.partition(b":")
            if name == b"Content-Length":
                length = int(value)
        if not length:
            raise RuntimeError(f"pyright stopped; is {SERVER} installed?")
        message: dict[str, Any] = json.loads(self.process.stdout.read(length))
        return message

    def request(self, method: str, params: dict[str, Any]) -> list[dict[str, Any]]:
        self.requests += 1
        self.send({"id": self.requests, "method": method, "params": params})
        while True:
            message = self.receive()
            if "method" in message:
                continue
            if "error" in message:
                raise RuntimeError(f"pyright failed on {params}: {message['error']}")
            return message["result"] or []

    def document(self, file: str) -> dict[str, str]:
        return {"uri": (self.workspace / file).as_uri()}

    def show(self, file: str) -> None:
        """Makes a file the only open one, since pyright checks all that are."""
        if file == self.open_file:
            return
        if self.open_file:
            closed = {"textDocument": self.document(self.open_file)}
            self.send({"method": "textDocument/didClose", "params": closed})
        self.open_file = file
        text = (self.workspace / file).read_text(encoding="utf-8")
        opened = {**self.document(file), "languageId": "python", "version": 1, "text": text}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": opened}})

    def declarations(self, at: Place) -> list[Place]:
        """Returns those inside the workspace, with imports followed."""
        self.show(at.file)
        position = {"line": at.line - 1, "character": at.column}
        params = {"textDocument": self.document(at.file), "position": position}
        found = []
        for location in self.request("textDocument/definition", params):
            path, start = Path(unquote(urlparse(location["uri"]).path)), location["range"]["start"]
            if path.is_relative_to(self.workspace) and start != location["range"]["end"]:
                file = path.relative_to(self.workspace).as_posix()
                found.append(Place(file, start["line"] + 1, start["character"]))
        return found
