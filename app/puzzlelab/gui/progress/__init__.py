"""Progress, which both Play views hold.

A game turns finished play into an `Entry`, and the history into a `Progress`: see
`storage/history`. Its view records the entry at the moment when play ends, and never on loading,
or what has been cleared would come back.
"""
