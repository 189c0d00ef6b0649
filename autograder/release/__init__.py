"""From a lab's folder to a release: freeze, audit, student edition, leak scan and bundle."""
