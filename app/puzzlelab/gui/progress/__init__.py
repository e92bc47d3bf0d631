"""Progress, which both Play views hold.

A game turns finished play into an `Entry`, and the history into a `Progress`: see
`storage/history`. Its view then needs three things.

- `recording.record(view, entry)`, at the moment when play ends. Never on loading: what has been
  cleared would come back.
- `recording.play_history()`, to ask for a best.
- A `pages.ProgressPages` around its playing area, with that object's `button` in its top row.
"""
