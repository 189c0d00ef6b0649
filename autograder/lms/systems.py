"""Every system, by its name."""

from .blackboard import Blackboard
from .brightspace import Brightspace
from .canvas import Canvas
from .gradescope import Gradescope
from .moodle import Moodle
from .system import System

PLAIN = System()
# In the order in which they are tried. Canvas comes late, since its pattern is the loosest.
SYSTEMS = {
    system.name: system
    for system in (Moodle(), Blackboard(), Brightspace(), Gradescope(), Canvas(), PLAIN)
}


def system_named(name: str) -> System:
    return next(system for system in SYSTEMS.values() if system.name.lower() == name.lower())
