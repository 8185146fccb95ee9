"""Scans and chain searches over pencil marks. `_logic/marks.py` gives the numbering."""

from enum import Enum

class Shape(Enum):
    LOCKED = 0
    HIDDEN = 1
    NAKED = 2
    FISH = 3

class Links(Enum):
    HOUSES = 0
    CELLS = 1
    BOTH = 2

class Reach(Enum):
    ONE_DIGIT = 0
    STATIC = 1
    DYNAMIC = 2
    COVERS = 3

class Form(Enum):
    BOTH_WAYS = 0
    CELL = 1
    HOUSE = 2
    CLASH = 3

class Marks:
    def digits(self) -> list[int]: ...

class Cover:
    base: list[int]
    cover: list[int]

class Inference:
    claim: int
    premises: list[int]
    shape: Shape | None

class Proof:
    form: Form
    branches: list[list[Inference]]

def unpack(packed: bytes, /) -> Marks: ...
def fill_singles(packed: bytes, highest: int, /) -> tuple[bytes, int]: ...
def find_covers(marks: Marks, shape: Shape, size: int, /) -> list[Cover]: ...
def shortest_chain(marks: Marks, links: Links, limit: int, /) -> list[int]: ...
def shortest_cycle(marks: Marks, links: Links, limit: int, /) -> list[int]: ...
def smallest_proof(marks: Marks, reach: Reach, /) -> Proof | None: ...
