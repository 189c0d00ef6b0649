"""Laws: what must hold of an answer on every input that a Hypothesis strategy draws.

Grading judges frozen draws, so only `drawing` and `fresh` import Hypothesis as they load.
"""
