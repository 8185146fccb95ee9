"""Types of the compiled kernel. Every `cells` is 81 bytes of 0-9 for each record."""

from . import grids as grids
from . import logic as logic
from . import solver as solver
from . import symmetry as symmetry
from . import text as text
