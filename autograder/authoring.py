"""Everything that an author imports. See docs/authors.md and docs/exercises.md."""

from typing import TYPE_CHECKING

from .declarations import READY_MADE_SVMS as READY_MADE_SVMS
from .declarations import Answer as Answer
from .declarations import Choice as Choice
from .declarations import Exercise as Exercise
from .declarations import Family as Family
from .declarations import Mistakes as Mistakes
from .declarations import Rng as Rng
from .declarations import optimum_facts as optimum_facts
from .derivations import Bound as Bound
from .derivations import Conditions as Conditions
from .derivations import Derivation as Derivation
from .derivations import Formula as Formula
from .kit.authoring import *

if TYPE_CHECKING:
    from .kit.authoring import plots as plots
else:
    from .kit.authoring import __getattr__ as __getattr__
