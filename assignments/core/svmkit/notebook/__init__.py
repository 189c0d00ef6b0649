"""What a notebook's code means, found without running any of it.

Students get this package as `svmkit.notebook`, so it imports nothing else of ours.
"""
