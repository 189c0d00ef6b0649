"""The mathematics of support vector machines, in NumPy alone.

X is (n, d), one point a row; y is (n,) of -1 and +1; f(x) = w·x + b; K is a Gram matrix.
"""

from .duality import *
from .kernels import *
from .margins import *
from .multiclass import *
from .practice import *
from .solver import *
