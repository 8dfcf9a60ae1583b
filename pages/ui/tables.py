"""A study's table, as HTML."""

from html import escape

from nedelko_core.studies.reports import Cell


def results_table(rows: list[list[Cell]]) -> str:
    def entry(cell: Cell) -> str:
        value = f"<b>{escape(cell.value)}</b>" if cell.wins else escape(cell.value)
        stderr = f"<small> ±{cell.stderr}</small>" * bool(cell.stderr)
        printed = f"<span class='{'differs' * cell.disagrees}'>{'≠ ' * cell.disagrees}{cell.printed}</span>"
        return f"<td class='{'wins' * cell.wins}'>{value}{stderr}{printed * bool(cell.printed)}</td>"

    header = "".join(f"<th>{escape(cell.value)}</th>" for cell in rows[0])
    body = "".join(f"<tr>{''.join(map(entry, row))}</tr>" for row in rows[1:])
    table = f"<table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table>"
    return f"<div class='results' style='--columns: {len(rows[0]) - 1}'>{table}</div>"
