"""Thin ways in to the one judge: pytest, otter and Gradescope."""
