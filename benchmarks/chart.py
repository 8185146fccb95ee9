"""A bar chart of speed ratios, as SVG."""

from collections.abc import Mapping
from html import escape

_WIDTH, _LEFT, _TOP, _PITCH, _LONGEST = 760, 300, 56, 30, 400


def draw(ratios: Mapping[str, float]) -> str:
    """Draw one bar for each ratio, with a line where tdoku's speed is."""
    unit = _LONGEST / max(*ratios.values(), 1)
    bottom = _TOP + _PITCH * len(ratios)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{bottom + 34}" '
        'font-family="sans-serif" font-size="14" fill="#1f2933">',
        '<rect width="100%" height="100%" fill="white"/>',
        '<text x="16" y="30" font-size="17" font-weight="bold">'
        "Speed of sudokit as a multiple of tdoku's, whole process, file to file</text>",
    ]
    for row, (label, ratio) in enumerate(ratios.items()):
        y = _TOP + _PITCH * row
        parts += [
            f'<text x="{_LEFT - 10}" y="{y + 15}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{_LEFT}" y="{y}" width="{unit * ratio:.1f}" height="20" fill="#3b7dd8"/>',
            f'<text x="{_LEFT + unit * ratio + 6:.1f}" y="{y + 15}">{ratio:.1f}x</text>',
        ]
    peer = f"{_LEFT + unit:.1f}"
    parts += [
        f'<path d="M{peer} {_TOP - 6}V{bottom}" stroke="#1f2933" stroke-dasharray="4 3"/>',
        f'<text x="{peer}" y="{bottom + 18}" text-anchor="middle">tdoku</text>',
        "</svg>\n",
    ]
    return "\n".join(parts)
