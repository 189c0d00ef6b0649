"""`grader.export`: find and save the open notebook, zip it, and rehearse its grading."""
