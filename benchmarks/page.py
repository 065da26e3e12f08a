"""`frameid explore` in a process of its own."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Self
from urllib.request import urlopen

import orjson


class Page:
    """It is entered once the file is tagged and indexed. `peak_mb` is known when it has been left."""

    def __init__(self, file: Path, *options: str) -> None:
        command = [
            sys.executable,
            "-m",
            "frameid",
            "explore",
            str(file),
            "--port=0",
            "--no-browser",
            *options,
        ]
        self._server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=file.parent)
        self.peak_mb = 0.0

    def ask(self, path: str, body: bytes | None = None) -> Any:
        with urlopen(f"{self._address}api/{path}", body) as response:
            return orjson.loads(response.read())

    def __enter__(self) -> Self:
        try:
            (self._address,) = re.findall(r"http://\S+", next(iter(self._server.stderr or ())))
            (state,) = self.ask("about")["corpora"]
            self.corpus = f"corpora/{state['id']}"
            if state["state"] == "new":
                self.ask(f"{self.corpus}/start?lang={state['settings']['lang'] or ''}", b"")
            while (state := self.ask(self.corpus))["progress"]:
                time.sleep(0.1)
            if state["state"] != "ready":
                sys.exit(f"The page did not open the file: {state['error']}")
        except BaseException:
            self._server.kill()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._server.terminate()
        self.peak_mb = os.wait4(self._server.pid, 0)[2].ru_maxrss / (
            2**20 if sys.platform == "darwin" else 2**10
        )
