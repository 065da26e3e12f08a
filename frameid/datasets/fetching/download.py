"""Checked downloads of NLTK's corpora: from conda-forge where micromamba is installed, else from NLTK."""

import json
import logging
import shutil
import subprocess
from collections.abc import Collection
from pathlib import Path

import pooch
import requests
from requests.adapters import HTTPAdapter, Retry

from frameid.corpora.formats import xml
from frameid.datasets.fetching.archives import unpack
from frameid.errors import FrameIdError
from frameid.progress import progress

log = logging.getLogger(__name__)

CONDA_PACKAGE = "nltk_data=2022.05.27"
CONDA_SHA256 = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
TIMEOUT = 60
ATTEMPTS = 3
_REMEDY = "Run again, or get the corpus in another way and put it on NLTK's search path (NLTK_DATA)."


def _retrieve(url: str, checksum: str, folder: Path) -> Path:
    """Download into `folder`. The file gets its name only once it has matched `checksum`."""
    name = url.rpartition("/")[2]
    store = pooch.create(
        folder, "", registry={name: checksum}, urls={name: url}, retry_if_failed=ATTEMPTS - 1
    )
    pooch.get_logger().setLevel(logging.WARNING)
    log.info("Downloading %s, once.", name)
    bar = progress(None, name, total=1, unit="B", unit_scale=True)
    try:
        return Path(store.fetch(name, downloader=pooch.HTTPDownloader(bar, 2**20, timeout=TIMEOUT)))
    except ValueError as error:
        raise FrameIdError(f"The download of {name} does not match its checksum. {_REMEDY}") from error
    except OSError as error:
        raise FrameIdError(f"The download of {name} failed ({error}). {_REMEDY}") from error


def _conda_url() -> str | None:
    """The archive's address under the user's own channel settings. It is data, and serves every platform."""
    if not (program := shutil.which("micromamba")):
        return None
    search = [program, "search", "-c", "conda-forge", "--platform", "linux-64", CONDA_PACKAGE, "--json"]
    try:
        reply = subprocess.run(search, capture_output=True, check=True, timeout=10 * TIMEOUT).stdout
        return next(p["url"] for p in json.loads(reply)["result"]["pkgs"] if p["sha256"] == CONDA_SHA256)
    except OSError, subprocess.SubprocessError, ValueError, KeyError, StopIteration:
        log.warning("micromamba did not find %s on conda-forge; trying NLTK's server.", CONDA_PACKAGE)
        return None


def _nltk_index() -> xml.Element:
    from nltk.downloader import Downloader

    try:
        with requests.Session() as session:
            session.mount(Downloader.DEFAULT_URL, HTTPAdapter(max_retries=Retry(ATTEMPTS - 1)))
            reply = session.get(Downloader.DEFAULT_URL, timeout=TIMEOUT)
        reply.raise_for_status()
    except requests.RequestException as error:
        raise FrameIdError(f"NLTK's server cannot be reached ({error}). {_REMEDY}") from error
    return xml.parse(reply.content, "NLTK's index")


def _from_nltk(name: str, index: xml.Element, scratch: Path) -> Path:
    for package in index.iter("package"):
        if package.get("id") == name:
            sha256, md5 = package.get("sha256_checksum"), package.get("checksum")
            return _retrieve(package.get("url"), f"sha256:{sha256}" if sha256 else f"md5:{md5}", scratch)
    raise FrameIdError(f"NLTK has no corpus called '{name}'; check the name.")


def download(names: Collection[str], extras: Collection[str], destination: Path, scratch: Path) -> None:
    """Put each of `names` into `destination`; `extras` too, if they come in the same archive."""
    if url := _conda_url():
        archive = _retrieve(url, f"sha256:{CONDA_SHA256}", scratch)
        log.info("Unpacking into %s; this takes about a minute.", destination)
        unpack(archive, sorted({*names, *extras}), destination, "lib/nltk_data/corpora")
    else:
        index = _nltk_index()
        for name in names:
            unpack(_from_nltk(name, index, scratch), [name], destination)
    shutil.rmtree(scratch)
