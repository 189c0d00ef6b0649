"""What users have stored, and how each version of it is read. See docs/formats.md."""
