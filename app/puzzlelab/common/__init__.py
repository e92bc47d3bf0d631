"""What both engines need: errors, seeds, a clock, reports and a pool for kernels."""
