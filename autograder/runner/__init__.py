"""Runs student code, confined. A worker holds only code of ours that students already have."""
