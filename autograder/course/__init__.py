"""The TA's own files: roster, extensions and marks, and the final marks that follow."""
