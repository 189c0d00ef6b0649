"""The mathematics of support vector machines, in NumPy alone.

X is (n, d), one point a row; y is (n,) of -1 and +1; f(x) = w·x + b; K is a Gram matrix.
"""

from .duality import bias_interval as bias_interval
from .duality import check_kkt as check_kkt
from .duality import dual_objective as dual_objective
from .duality import dual_qp as dual_qp
from .duality import duality_gap as duality_gap
from .duality import lagrangian as lagrangian
from .duality import recover_bias as recover_bias
from .duality import recover_weights as recover_weights
from .kernels import decision_function as decision_function
from .kernels import is_psd as is_psd
from .kernels import poly_features as poly_features
from .kernels import poly_kernel as poly_kernel
from .kernels import rbf_kernel as rbf_kernel
from .margins import geometric_margin as geometric_margin
from .margins import optimal_slack as optimal_slack
from .margins import primal_objective as primal_objective
from .margins import signed_distance as signed_distance
from .solver import ConvergenceError as ConvergenceError
from .solver import NotSeparableError as NotSeparableError
from .solver import solve_dual as solve_dual
from .solver import solve_dual_without_intercept as solve_dual_without_intercept
