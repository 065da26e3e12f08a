"""XML from outside, read without entities, external files or the network."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from lxml import etree

from frameid.errors import FrameIdError

type Element = etree._Element

MOST_MEGABYTES = 100
"""Of XML from one streamed element to the next."""
_BLOCK = 2**16
# Without `huge_tree`, libxml2 refuses nesting past 256 levels and a text node past 10 MB.
_SAFE: dict[str, Any] = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "collect_ids": False,
}


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _refuse_entities(element: Element, name: object) -> None:
    declarations = element.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise FrameIdError(f"{name}: XML that declares entities is refused; write their text out instead.")


@contextmanager
def _explained(name: object) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        if "XML_PARSE_HUGE" in error.msg:
            raise FrameIdError(
                f"{name} is not well-formed XML within the limits, at line {error.lineno}: 256 levels, and "
                "10 MB in one text. Split it."
            ) from error
        remedy = (
            "Save it as UTF-8, or name its --encoding"
            if "ncoding" in error.msg
            else "Repair it or copy it again"
        )
        raise FrameIdError(f"{name} is not well-formed XML: {error.msg}. {remedy}.") from error


def parse(data: bytes, name: object) -> Element:
    """The root of a whole document. `name` is for messages."""
    with _explained(name):
        root = etree.fromstring(data, etree.XMLParser(remove_blank_text=True, **_SAFE))
    _refuse_entities(root, name)
    return root


def stream(
    file: IO[bytes],
    name: object,
    *tags: str,
    encoding: str | None = None,
    check_root: Callable[[Element], None] | None = None,
) -> Iterator[Element]:
    """The elements called `tags`, one by one; each is freed when the next is asked for."""
    parser = etree.XMLPullParser(tag=tags, encoding=encoding, **_SAFE)
    opening = etree.XMLPullParser(("start",), encoding=encoding, **_SAFE)
    block, waiting = file.read(_BLOCK).lstrip(b" \t\r\n"), 0
    with _explained(name):
        while True:
            if opening is not None and block:
                opening.feed(block)
                for _, root in opening.read_events():
                    _refuse_entities(root, name)
                    if check_root:
                        check_root(root)
                    opening = None
                    break
            parser.feed(block) if block else parser.close()
            for _, element in parser.read_events():
                yield element
                _free(element)
                waiting = 0
            if not block:
                return
            if (waiting := waiting + len(block)) > MOST_MEGABYTES * 2**20:
                raise FrameIdError(
                    f"{name} has over {MOST_MEGABYTES} MB of XML in one sentence or row; split it."
                )
            block = file.read(_BLOCK)


def _free(element: Element) -> None:
    element.clear()
    for node in (element, *element.iterancestors()):
        while node.getprevious() is not None and node.getparent() is not None:
            del node.getparent()[0]
