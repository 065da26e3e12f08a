"""What a folder of outputs remembers, in .frameid/: which input and which settings made each one."""

import hashlib
import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

import orjson

from frameid.corpora.sources import Source
from frameid.errors import FrameIdError
from frameid.files import sha256, start_draft, write_text

logger = logging.getLogger(__name__)

STATE = ".frameid"
"""No name in it ends like an output."""


class Receipt(NamedTuple):
    """Checksums, and the input's path: in full, and as seen from the folder. Format 1 had no paths."""

    settings: str
    input: str
    label: str
    output: str
    paths: tuple[str, ...] = ()

    @classmethod
    def read(cls, path: Path) -> Self | None:
        try:
            text = path.read_text("utf-8")
            if text.startswith("{"):
                fields = orjson.loads(text)
                return cls(**fields | {"paths": tuple(fields["paths"])})
            settings, source, rest = text.split(" ", 2)
            label, output = rest.rstrip().rsplit(" ", 1)
            return cls(settings, source, label, output)
        except FileNotFoundError, ValueError, TypeError, KeyError:
            return None


class Shard(NamedTuple):
    source: Source
    folder: Path
    name: str

    @property
    def output(self) -> Path:
        return self.folder / self.name

    @property
    def _receipt(self) -> Path:
        return self.folder / STATE / "done" / f"{self.name}.done"

    @property
    def _paths(self) -> tuple[str, ...]:
        path = self.source.path.resolve()
        names = (
            [str(path), os.path.relpath(path, self.folder.resolve())]
            if path.drive == self.folder.drive
            else [str(path)]
        )
        return tuple(os.fsencode(name).decode(errors="replace") for name in names)

    def check_owner(self) -> None:
        """An output may be replaced only if this file made it, or one with the same content."""
        if not self.output.exists():
            return
        if (receipt := Receipt.read(self._receipt)) is None:
            made = "is there already, and no run into this folder made it"
        elif set(receipt.paths) & set(self._paths) or receipt.input == sha256(self.source.path):
            return
        else:
            made = f"is the output of {next(iter(receipt.paths), 'an input with other content')}"
        raise FrameIdError(
            f"{self.source} would be written to {self.output}, which {made}. "
            "Tag into another folder, or remove that file."
        )

    def receipt(self, settings: str) -> Receipt:
        """As it would be now."""
        output = sha256(self.output) if self.output.exists() else ""
        return Receipt(settings, sha256(self.source.path), ascii(self.source.label), output, self._paths)

    def is_done(self, receipt: Receipt) -> bool:
        stored = Receipt.read(self._receipt)
        done = stored is not None and stored[:4] == receipt[:4]
        if done and stored != receipt:  # the input has moved
            self._store(receipt)
        return done

    def _store(self, receipt: Receipt) -> None:
        write_text(self._receipt, orjson.dumps(receipt._asdict()).decode() + "\n")

    @contextmanager
    def drafting(self, receipt: Receipt) -> Iterator[Path]:
        """A draft has a name of its own, since a worker that was taken for dead may still write."""
        drafts, key = self.folder / STATE / "drafts", hashlib.sha256(bytes(Path(self.name))).hexdigest()[:16]
        draft = drafts / f"{key}.{secrets.token_hex(4)}.part"
        for folder in (drafts, self.output.parent):
            folder.mkdir(parents=True, exist_ok=True)
        try:
            start_draft(draft, self.output)
            yield draft
            self._keep_if_changed(receipt)
            self._store(receipt._replace(output=sha256(draft)))  # first, so that no output is without one
            draft.replace(self.output)
        finally:
            draft.unlink(missing_ok=True)
        for abandoned in drafts.glob(f"{key}.*"):
            abandoned.unlink(missing_ok=True)

    def _keep_if_changed(self, receipt: Receipt) -> None:
        stored = Receipt.read(self._receipt)
        if receipt.output and stored and stored.output != receipt.output and self.output.stat().st_size:
            kept = self.folder / STATE / "changed" / f"{self.name}.{receipt.output[:8]}"
            kept.parent.mkdir(parents=True, exist_ok=True)
            self.output.replace(kept)
            logger.warning("%s was changed after it was written; that version is now %s.", self.output, kept)


def finished(folder: Path) -> set[str]:
    """The names of the outputs that have a receipt."""
    done = folder / STATE / "done"
    return {path.relative_to(done).as_posix().removesuffix(".done") for path in done.rglob("*.done")}


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, however that happens."""
    import filelock

    (folder / STATE).mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder / STATE / "lock", timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise FrameIdError(
            f"Another run is writing to {folder}; wait for it, or tag into another folder."
        ) from None
    try:
        yield
    finally:
        lock.release()
