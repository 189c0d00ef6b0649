"""The two ways to run a notebook. Grading confines them, and `grader.export` rehearses them."""
