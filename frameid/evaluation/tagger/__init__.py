"""The measures by which `tagging` scores a tagger."""
