"""Learning-management systems: one file for each, with its download, roster and uploads."""
