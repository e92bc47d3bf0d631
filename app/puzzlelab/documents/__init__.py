"""Documents: the models of both games in one file. docs/formats.md describes the format."""
