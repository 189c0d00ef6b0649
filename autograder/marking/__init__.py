"""The marking page, its server, and the offline packets that a team shares."""
