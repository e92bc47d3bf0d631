"""Pictures of one solution. Each is a function that draws it as it stands at some moment."""
