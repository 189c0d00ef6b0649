"""From a submission to a Result, and from a class of them to final marks."""
