"""What the tests share: reference figures, plain definitions, and hands for the window."""
