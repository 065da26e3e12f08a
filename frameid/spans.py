"""Arithmetic on the spans of a text."""

from collections.abc import Iterable, Sequence

from frameid.records import Span


def joined(text: str, spans: Iterable[Span]) -> tuple[Span, ...]:
    """In order; spans that overlap, or have only white space between them, become one."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and not text[result[-1][1] : start].strip():
            result[-1] = result[-1][0], max(end, result[-1][1])
        else:
            result.append((start, end))
    return tuple(result)


def intersect(spans: Iterable[Span], others: Sequence[Span]) -> bool:
    """Whether some character lies in both."""
    return any(start < last and first < end for start, end in spans for first, last in others)
