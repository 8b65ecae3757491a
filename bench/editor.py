"""As much of an editor as it takes to time `statproof lsp`."""

import json
import subprocess
from pathlib import Path
from typing import Any


class Editor:
    """Holds one file or notebook open. Raises EOFError if the server dies."""

    def __init__(self, server: "subprocess.Popen[bytes]") -> None:
        assert server.stdin and server.stdout
        self.requests, self.replies = server.stdin, server.stdout
        self.version = 0
        self.send("initialize", {"capabilities": {}}, id=1)
        self.receive()
        self.send("initialized", {})

    def send(self, method: str, params: dict[str, Any] | None, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.requests.flush()

    def receive(self) -> bytes:
        header = self.replies.readline()
        if not header:
            raise EOFError("the server has stopped")
        return self.replies.read(len(b"\r\n") + int(header.split(b":")[1]))

    def await_findings(self) -> None:
        """Those of the first part come first; the rest are passed over later."""
        wanted = (json.dumps(self.parts[0]).encode(), b'"version":%d}' % self.version)
        while not all(map(self.receive().__contains__, wanted)):
            pass

    def open(self, file: Path) -> None:
        self.uri, text = file.resolve().as_uri(), file.read_text(encoding="utf-8")
        self.is_notebook = file.suffix == ".ipynb"
        texts = [cell["source"] for cell in json.loads(text)["cells"]] if self.is_notebook else [text]
        self.parts = [f"{self.uri}#{at}" for at in range(len(texts))] if self.is_notebook else [self.uri]
        items = [
            {"uri": uri, "languageId": "python", "version": 0, "text": "".join(text)}
            for uri, text in zip(self.parts, texts, strict=True)
        ]
        if self.is_notebook:
            cells = [{"kind": 2, "document": uri} for uri in self.parts]
            notebook = {"uri": self.uri, "notebookType": "jupyter-notebook", "version": 0, "cells": cells}
            self.send("notebookDocument/didOpen", {"notebookDocument": notebook, "cellTextDocuments": items})
        else:
            self.send("textDocument/didOpen", {"textDocument": items[0]})
        self.await_findings()

    def edit(self) -> None:
        """Adds a line at the end of the first part, and waits for the findings."""
        self.version += 1
        end = {"line": 1 << 30, "character": 0}
        changes = [{"range": {"start": end, "end": end}, "text": "\n"}]
        part = {"uri": self.parts[0], "version": self.version}
        if self.is_notebook:
            change = {"cells": {"textContent": [{"document": part, "changes": changes}]}}
            notebook = {"uri": self.uri, "version": self.version}
            self.send("notebookDocument/didChange", {"notebookDocument": notebook, "change": change})
        else:
            self.send("textDocument/didChange", {"textDocument": part, "contentChanges": changes})
        self.await_findings()

    def leave(self) -> None:
        self.send("shutdown", None, id=2)
        self.send("exit", None)
        self.requests.close()
        self.replies.read()
        self.replies.close()
