"""One grid as SVG."""

from collections.abc import Iterable

from sudokit._render import layout
from sudokit._render.layout import SCREEN, Digit, Rule

CELL = 40  # User units. Browsers round very small font sizes, so a cell is not 1.
FONTS = "'Bitstream Vera Sans','DejaVu Sans',Verdana,sans-serif"


def grid_svg(cells: bytes, givens: bytes | None = None) -> str:
    """Draw a puzzle or, with its `givens`, an answer: givens bold, other digits blue."""
    corner = units(-layout.MARGIN)
    side = units(layout.SIDE + 2 * layout.MARGIN)
    # Attributes, not a style sheet: that would leak into the notebook that shows the picture.
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}"'
        f' viewBox="{corner} {corner} {side} {side}" role="img" aria-label="Sudoku grid">\n'
        f'<rect x="{corner}" y="{corner}" width="{side}" height="{side}" fill="#fff"/>\n'
        f"{rules_svg()}{_digits(cells, givens)}</svg>\n"
    )


def rules_svg() -> str:
    """Draw the lines of an empty grid."""
    thin = _path(layout.THIN_RULES, layout.THIN, SCREEN.thin_rules)
    return thin + _path(layout.THICK_RULES, layout.THICK, SCREEN.strong)


def units(length: float) -> str:
    """Write a length in cells as user units."""
    return f"{round(length * CELL, 2):g}"


def _path(rules: Iterable[Rule], width: float, colour: str) -> str:
    moves = "".join("M{} {}L{} {}".format(*map(units, rule)) for rule in rules)
    return (
        f'<path d="{moves}" stroke="{colour}" stroke-width="{units(width)}"'
        ' stroke-linecap="square"/>\n'
    )


def _digits(cells: bytes, givens: bytes | None) -> str:
    colour = SCREEN.strong if givens is None else SCREEN.answers
    return (
        f'<g font-family="{FONTS}" font-size="{units(layout.DIGIT_SIZE)}"'
        f' text-anchor="middle" fill="{colour}">\n'
        f"{''.join(map(_text, layout.digits(cells, givens)))}</g>\n"
    )


def _text(digit: Digit) -> str:
    style = f' font-weight="bold" fill="{SCREEN.strong}"' if digit.bold else ""
    return f'<text x="{units(digit.x)}" y="{units(digit.y)}"{style}>{digit.value}</text>\n'
