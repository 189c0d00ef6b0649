"""Runs student code, confined. Of our code it imports only the kit, which students already have."""
