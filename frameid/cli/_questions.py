"""What `stats`, `find` and `gaps` share."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from frameid import inventory
from frameid.corpora.outputs import refuse_overwrite
from frameid.corpora.sources import ReadOptions, find_sources
from frameid.errors import FrameIdError

if TYPE_CHECKING:
    from frameid.analysis.corpus import TaggedCorpus

logger = logging.getLogger(__name__)

Tagged = Annotated[
    list[Path],
    Argument(metavar="TAGGED...", help="Files or folders that annotate wrote; - is standard input."),
]
Frames = Annotated[list[str] | None, Option("--frame", metavar="F", help="Only this frame; may be repeated.")]
Inherit = Annotated[bool, Option("--inherit", help="With all frames that inherit from --frame.")]
Word = Annotated[str | None, Option("--word", metavar="W", help="Only this lemma, lemma.pos or form.")]
Role = Annotated[
    str | None, Option("--role", metavar="R[=TEXT]", help="A role; with TEXT, only the fillers that hold it.")
]
Where = Annotated[
    list[str] | None,
    Option(
        "--where", metavar="COLUMN=VALUE", help="Only these records; also != < <= > >= ~. May be repeated."
    ),
]
MinScore = Annotated[float, Option("--min-score", min=0, max=1, metavar="S", help="Leave out lower scores.")]
ListedOnly = Annotated[bool, Option("--listed-only", help="Leave out guessed targets.")]
GuessedOnly = Annotated[bool, Option("--guessed-only", help="Only guessed targets.")]
Lang = Annotated[str, Option("--lang", metavar="L", help="The language of records that name none.")]


def role_choices(role: str | None) -> dict[str, Any]:
    name, _, filler = (role or "").partition("=")
    return {"role": name.strip() or None, "filler": filler.strip() or None}


def guessed(listed_only: bool, guessed_only: bool) -> bool | None:
    if listed_only and guessed_only:
        raise FrameIdError("Give either --listed-only or --guessed-only, not both.")
    return guessed_only if listed_only or guessed_only else None


def open_corpus(
    files: list[Path], output: Path | None, model: Path | None, lang: str, read: ReadOptions, **choices: Any
) -> TaggedCorpus:
    """The options are checked before the long work of indexing."""
    from frameid.analysis.corpus import TaggedCorpus
    from frameid.analysis.selection import Selection

    Selection(**choices)
    refuse_overwrite(output, [source.path for source in find_sources(files)])
    lexicon = inventory.Lexicon.load((model or inventory.BUNDLED) / inventory.FILE_NAME)
    return TaggedCorpus.open(files, lexicon=lexicon, lang=lang, options=read).select(**choices)


def report_coverage(corpus: TaggedCorpus, advice: str = "") -> None:
    """So that no one mistakes a gap for a finding."""
    summary = corpus.summary()
    if not summary.records:
        logger.warning("No record meets --where." if corpus.selection.where else "The corpus is empty.")
        return
    message = f"{summary.records - summary.untagged:,} records, {summary.words:,} words."
    if summary.untagged:
        message += f" Left out: {summary.untagged:,} that are not tagged."
    if total := summary.content_words:
        message += f" Of {total:,} content words, {summary.unframed / total:.0%} have no frame"
        message += f" and {summary.guessed / total:.0%} only a guess{advice}."
    logger.info("%s", message)
