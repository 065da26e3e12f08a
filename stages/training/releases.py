"""A bundled model as some commit had it, which stays the same when the package's is trained anew."""

import hashlib
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from frameid.errors import FrameIdError
from frameid.inventory import BUNDLED
from stages.params.encoder import Release

MANIFEST = "model.json"


@contextmanager
def released(release: Release | None) -> Iterator[Path]:
    """With None, the model that the package has now."""
    if release is None:
        yield BUNDLED
        return

    def content(name: str) -> bytes:
        command = ["git", "show", f"{release.commit}:frameid/bundled/{name}"]
        return subprocess.run(command, capture_output=True).stdout

    if hashlib.sha256(manifest := content(MANIFEST)).hexdigest() != release.sha256:
        raise FrameIdError(
            f"The model of commit {release.commit} is not in this repository, or has another checksum. "
            "Fetch frameid's whole history, or leave `release` and `teacher` out of the model's params."
        )
    with TemporaryDirectory() as folder:
        for name in (MANIFEST, *orjson.loads(manifest)["files"]):
            (Path(folder) / name).write_bytes(content(name))
        yield Path(folder)
