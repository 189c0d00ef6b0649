"""The judge, and all else that students get. A release copies this package as `svmkit`.

So it imports itself only relatively, and holds nothing that could serve as an answer.
"""
