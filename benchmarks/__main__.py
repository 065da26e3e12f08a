"""Run the benchmarks that are named, or all, and print a Markdown table: python -m benchmarks [NAME…]."""

import sys
from importlib import import_module

from benchmarks.harness import Comparison, Timing

NAMES = (
    "tagging",
    "features",
    "parsing",
    "mlp",
    "finetuning",
    "encoder_parts",
    "word_vectors",
    "induction",
    "images",
    "autoextend",
    "formats",
    "scale",
    "questions",
    "pipeline",
)


def _cell(timing: Timing, unit: str) -> str:
    if not unit:
        return f"{timing.seconds:.2f} s, {timing.peak_mb:,.0f} MB"
    return f"{timing.rate:,.{0 if timing.rate >= 100 else 1}f} {unit}/s, {timing.peak_mb:,.0f} MB"


def _row(row: Comparison) -> str:
    baseline = f"{row.against}: {_cell(row.baseline, row.unit)}" if row.baseline else ""
    ratio = f"{row.ratio:.{1 if row.ratio >= 2 else 2}f}×" if row.ratio else ""
    return f"| {row.work} | {_cell(row.product, row.unit)} | {baseline} | {ratio} |"


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark '{min(unknown)}'; choose among: {', '.join(NAMES)}.")
    print("| Work | frameid | Baseline | Ratio |\n|---|---|---|---|", flush=True)
    for name in names or NAMES:
        for row in import_module(f"benchmarks.{name}").measure():
            print(_row(row), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
