"""A section on a terminal."""

from capgauge.reports.printing import Printer
from capgauge.reports.sections import Section, Table, cell_text


def print_section(printer: Printer, section: Section) -> None:
    blocks = list(section.written()) if section.printed else []
    if blocks:
        printer.heading(section.title)
    for place, block in enumerate(blocks):
        if isinstance(block, str):
            printer.line(block)
            continue
        if place:
            printer.line()
        print_table(printer, block)


def print_table(printer: Printer, table: Table) -> None:
    if table.title:
        printer.line(f"{table.title}:")
    printer.table(table.header, [list(map(cell_text, row)) for row in table.rows])
