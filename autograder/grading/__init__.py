"""From a submission to a Result, for one student or for a whole class."""
