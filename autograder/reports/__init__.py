"""Gradebooks, feedback and the class report."""
