"""The guided lesson on why a table with no set is twice as common in play."""
