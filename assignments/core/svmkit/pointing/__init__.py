"""Find where a small edit of an answer's own code would make it pass."""
