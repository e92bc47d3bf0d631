"""Documents: the models of both games in one file. docs/documents.md describes the format."""
