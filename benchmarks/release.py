"""The last release, which is a baseline."""

VERSION, COMMIT = "0.1.0", "7494ce6"
