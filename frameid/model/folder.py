"""A model's folder: its files, and the manifest that proves them whole."""

import gzip
import hashlib
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import orjson
from tokenizers import Tokenizer

from frameid import inventory
from frameid.errors import FrameIdError
from frameid.files import write_json
from frameid.model.calibration import Calibration
from frameid.model.head import Head
from frameid.network.role_table import RoleTable
from frameid.text.candidates import FormTable
from frameid.text.guesses import GuessTable

FORMAT = 2
MANIFEST = "model.json"
ROLES, WORDS = "roles.onnx", "words.onnx"
_HEAD, _TOKENIZER, _ROLE_TABLE = "head.npz", "tokenizer.json", "roles.npz"
_REMEDY = "Give a folder made by `frameid train`, or leave it out to use the bundled model."


def _checksum(path: Path) -> int:
    value = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            value = zlib.crc32(block, value)
    return value


@dataclass(frozen=True)
class Parts:
    """All that goes into a folder. A model of format 1 has none of the last three."""

    encoders: Iterable[bytes]
    head: Head
    tokenizer: Tokenizer
    lexicon: inventory.Lexicon
    forms: Mapping[str, FormTable]
    about: dict[str, Any]
    roles: tuple[bytes, RoleTable] | None = None
    words: bytes | None = None
    guesses: Mapping[str, GuessTable] = field(default_factory=dict)


@dataclass(frozen=True)
class ModelFolder:
    """`languages` starts with the one that the model was trained on; the others have generated lexicons."""

    path: Path
    frames: list[str]
    languages: list[str]
    calibration: Calibration
    files: dict[str, int]
    about: dict[str, Any]

    @classmethod
    def open(cls, path: Path) -> Self:
        try:
            manifest = orjson.loads((path / MANIFEST).read_bytes())
            if (version := manifest.pop("frameid_format")) > FORMAT:
                raise FrameIdError(
                    f"{path} has format {version}, newer than this frameid's {FORMAT}; upgrade frameid."
                )
            folder = cls(path, **manifest | {"calibration": Calibration(**manifest["calibration"])})
            needed = [
                _encoder_file(0),
                _HEAD,
                _TOKENIZER,
                inventory.FILE_NAME,
                *map(_forms_file, folder.languages),
                *([_ROLE_TABLE] if ROLES in folder.files else []),
            ]
            sums = {name: folder.files[name] for name in (*needed, *folder.files)}
        except OSError as error:
            raise FrameIdError(
                f"{path} is not a frameid model: {MANIFEST}: {error.strerror}. {_REMEDY}"
            ) from error
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise FrameIdError(
                f"{path / MANIFEST} is damaged, or not frameid's ({error}). {_REMEDY}"
            ) from error
        for name, expected in sums.items():
            if not (path / name).is_file() or _checksum(path / name) != expected:
                raise FrameIdError(f"{path / name} is missing, cut short or changed; copy the model again.")
        return folder

    @classmethod
    def create(cls, path: Path, parts: Parts, calibration: Calibration | None = None) -> Self:
        """Write a model into the empty folder `path`."""
        for member, encoder in enumerate(parts.encoders):
            (path / _encoder_file(member)).write_bytes(encoder)
        np.savez(path / _HEAD, table=parts.head.table.astype(np.float16), detectors=parts.head.detectors)
        parts.tokenizer.save(str(path / _TOKENIZER), pretty=False)
        parts.lexicon.save(path / inventory.FILE_NAME)
        for lang, table in parts.forms.items():
            content = orjson.dumps({each.name: getattr(table, each.name) for each in fields(table)})
            (path / _forms_file(lang)).write_bytes(gzip.compress(content, mtime=0))
        for lang, guesses in parts.guesses.items():
            (path / _guesses_file(lang)).write_bytes(gzip.compress(guesses.content().encode(), mtime=0))
        if parts.roles:
            (path / ROLES).write_bytes(parts.roles[0])
            parts.roles[1].save(path / _ROLE_TABLE)
        if parts.words:
            (path / WORDS).write_bytes(parts.words)
        files = {file.name: _checksum(file) for file in sorted(path.iterdir())}
        frames = [frame.name for frame in parts.lexicon.frames]
        folder = cls(path, frames, list(parts.forms), calibration or Calibration(), files, parts.about)
        folder.write_manifest()
        return folder

    def write_manifest(self) -> None:
        notes = {"about": self.about, "languages": self.languages, "calibration": self.calibration._asdict()}
        write_json(
            self.path / MANIFEST,
            {"frameid_format": FORMAT, **notes, "files": self.files, "frames": self.frames},
        )

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(orjson.dumps([self.files, list(self.calibration)])).hexdigest()[:16]

    @property
    def encoders(self) -> list[Path]:
        return [
            self.path / _encoder_file(i) for i in range(len(self.files)) if _encoder_file(i) in self.files
        ]

    def head(self) -> Head:
        with np.load(self.path / _HEAD, allow_pickle=False) as arrays:
            return Head(arrays["table"].astype(np.float32), arrays["detectors"], len(self.encoders))

    @cached_property
    def tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_file(str(self.path / _TOKENIZER))
        tokenizer.no_padding()
        return tokenizer

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.frames)}

    def lexicon(self) -> inventory.Lexicon:
        return inventory.Lexicon.load(self.path / inventory.FILE_NAME)

    def forms(self, lang: str) -> FormTable:
        return FormTable(**orjson.loads(gzip.decompress((self.path / _forms_file(lang)).read_bytes())))

    def guesses(self, lang: str) -> GuessTable | None:
        if _guesses_file(lang) not in self.files:
            return None
        return GuessTable(gzip.decompress((self.path / _guesses_file(lang)).read_bytes()).decode())

    def role_table(self) -> RoleTable | None:
        return RoleTable.load(self.path / _ROLE_TABLE) if ROLES in self.files else None


def _encoder_file(member: int) -> str:
    return f"encoder.{member}.onnx"


def _forms_file(lang: str) -> str:
    return f"forms.{lang}.json.gz"


def _guesses_file(lang: str) -> str:
    return f"guesses.{lang}.txt.gz"
