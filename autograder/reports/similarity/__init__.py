"""Evidence of copying, for a TA to judge. Nothing here affects a mark. See docs/copying.md."""
