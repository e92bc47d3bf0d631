"""Lists of rounds in files. docs/formats.md describes what is read, and how."""
