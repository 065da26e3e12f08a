"""`frameid stats`."""

import logging
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Option

from frameid.cli import _questions as questions
from frameid.cli import options
from frameid.corpora.rows import choose_row_format, save_rows
from frameid.corpora.sources import ReadOptions
from frameid.errors import FrameIdError

if TYPE_CHECKING:
    import pyarrow as pa

    from frameid.analysis.corpus import TaggedCorpus

logger = logging.getLogger(__name__)

_SHOWN, _SHOWN_PER_GROUP = 25, 5


def stats(
    files: questions.Tagged,
    by: Annotated[
        str | None, Option(metavar="COLUMN", help="Compare groups. For dates: COLUMN:month, :year, :decade.")
    ] = None,
    frame: questions.Frames = None,
    inherit: questions.Inherit = False,
    role: questions.Role = None,
    words: Annotated[bool, Option("--words", help="A row for each word of a frame.")] = False,
    roles: Annotated[bool, Option("--roles", help="A row for each role: how often is it unsaid?")] = False,
    total: Annotated[bool, Option("--total", help="One row for each group, over all chosen frames.")] = False,
    word: questions.Word = None,
    topical: Annotated[
        bool, Option("--topical", help="Leave out time, number, degree and modality.")
    ] = False,
    where: questions.Where = None,
    min_score: questions.MinScore = 0.0,
    listed_only: questions.ListedOnly = False,
    guessed_only: questions.GuessedOnly = False,
    sort: Annotated[
        Literal["count", "keyness"] | None, Option(help="[default: keyness for frames with --by, else count]")
    ] = None,
    top: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Rows for each group.  [default: all; a screenful in a table]"),
    ] = None,
    format: options.RowFormat = None,
    output: options.Output = None,
    bom: options.Bom = False,
    separator: options.Separator = None,
    model: options.Model = None,
    lang: questions.Lang = "en",
    column: options.Column = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = None,
) -> None:
    """Count the frames, words, roles and fillers of tagged text."""
    if words + roles + total > 1:
        raise FrameIdError("Give one of --words, --roles and --total.")
    format = choose_row_format(format, output)
    read = ReadOptions(column, encoding=encoding, sheet=sheet)
    corpus = questions.open_corpus(
        files, output, model, lang, read, frame=frame, inherit=inherit, where=where
    )
    corpus = corpus.select(word=word, topical=topical, min_score=min_score, **questions.role_choices(role))
    corpus = corpus.select(guessed=questions.guessed(listed_only, guessed_only))
    screenful = format == "table" and not top and not total
    top = (_SHOWN_PER_GROUP if by else _SHOWN) if screenful else top
    fillers = corpus.selection.role and not (words or roles or total)
    if total:
        table = corpus.totals(by)
    elif roles:
        table = corpus.roles(by, top=top)
    elif words or fillers:
        table = (corpus.words if words else corpus.fillers)(by, order=sort or "count", top=top)
    else:
        table = corpus.frames(by, order=sort or ("keyness" if by else "count"), top=top)
    save_rows(
        _narrow(table, bool(by)) if format == "table" else table, output, format, bom=bom, separator=separator
    )
    if screenful and top and _fullest_group(table, bool(by)) == top:
        logger.info("These are the first %d%s; --top gives more.", top, " of each group" if by else "")
    if by and table.column(0).null_count:
        logger.info("The rows with no %s are of the records that state none.", table.column_names[0])
    if fillers and (format == "table" or not len(table)):  # other formats have it as a column
        _report_unsaid(corpus)
    elif roles and not any(corpus.index.roles.values()):
        logger.info("The corpus has no roles.")
    elif not len(table):
        logger.info("No target matches.")
    questions.report_coverage(corpus, "; frameid gaps lists them")


def _fullest_group(table: pa.Table, grouped: bool) -> int:
    return (
        max(table.column(0).value_counts().field("counts").to_pylist(), default=0) if grouped else len(table)
    )


def _narrow(table: pa.Table, grouped: bool) -> pa.Table:
    """For a terminal: without the finer figures, and without what every row of fillers repeats."""
    ours = table.column_names[grouped:]
    dropped = {"g2", "guessed", "units"} if grouped else {"guessed"}
    if "filler" in ours:
        dropped |= {name for name in ("frame", "role") if len(table[name].unique()) == 1}
        dropped |= {"per_1000_words", "log_ratio", "low", "high", *["unsaid_share"] * (not grouped)}
    table = table.drop_columns([name for name in ours if name in dropped])
    return table.rename_columns([name.replace("per_1000_words", "per_1000") for name in table.column_names])


def _report_unsaid(corpus: TaggedCorpus) -> None:
    rows = corpus.select(filler=None).roles().to_pylist()
    unsaid, targets = sum(row["unsaid"] for row in rows), sum(row["unsaid"] + row["count"] for row in rows)
    if targets:
        share = f"{unsaid:,} of {targets:,} targets ({unsaid / targets:.0%})"
        logger.info("The role is left unsaid for %s.", share)
    else:
        logger.info("No target matches.")
