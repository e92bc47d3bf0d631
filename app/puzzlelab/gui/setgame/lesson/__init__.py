"""The guided lesson, which takes over the whole window."""
