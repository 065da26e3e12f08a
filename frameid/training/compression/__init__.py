"""Compression: a pruned model learns targets, frames, word senses and roles from finished ones, on plain text."""
