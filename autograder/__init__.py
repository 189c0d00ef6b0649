"""svmlab: release, grade and report on the labs."""
