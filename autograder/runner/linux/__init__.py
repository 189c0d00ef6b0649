"""The parts of confinement that only Linux has."""
