"""The Windows installer, and the means to build and test it on Linux. See docs/packaging.md."""
