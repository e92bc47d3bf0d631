"""Lists of rounds in files. docs/countdown-batch.md describes what is read, and how."""
