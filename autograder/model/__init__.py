"""The records that flow from a release to a final grade. Each is built whole and never changed."""
