"""Compression: a pruned model learns all that finished ones say of plain text."""
