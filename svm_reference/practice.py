"""Scaling, cheaper kernel machines, calibration and model selection."""

__all__: list[str] = []
