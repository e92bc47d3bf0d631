"""The solver, the target map, the census and Chains."""
