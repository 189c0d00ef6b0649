"""From a download to each student's cells. Nothing here runs what a student sent."""
