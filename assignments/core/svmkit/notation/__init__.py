"""Typed mathematics, as proofs and derivations share it: how it is read, and how it is typeset."""
