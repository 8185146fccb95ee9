"""Named fields as rows of CSV and of JSON Lines."""

from __future__ import annotations

import json

from sudokit._kernel import text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sudokit._formats.writing import Fields

_JSON = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False)


def csv_rows(fields: Fields) -> list[str]:
    """Return a row for each record, without its line end."""
    columns = [
        _strings(values) if isinstance(values, bytes) else map(_csv_field, values)
        for values in fields.values()
    ]
    return list(map(",".join, zip(*columns, strict=True)))


def json_rows(fields: Fields) -> list[str]:
    """Return an object for each record, without its line end."""
    slots = (
        f'"{name}":"%s"' if isinstance(values, bytes) else f'"{name}":%s'
        for name, values in fields.items()
    )
    template = "{" + ",".join(slots) + "}"
    columns = [
        _strings(values) if isinstance(values, bytes) else map(_JSON.encode, values)
        for values in fields.values()
    ]
    return [template % row for row in zip(*columns, strict=True)]


def _strings(cells: bytes) -> list[str]:
    return text.format_lines(cells).decode("ascii").split()


def _csv_field(value: object) -> str:
    # The csv module takes several times as long over 81 characters that never need quotes.
    field = "" if value is None else str(value)
    if "," in field or '"' in field or "\n" in field or "\r" in field:
        return '"' + field.replace('"', '""') + '"'
    return field
