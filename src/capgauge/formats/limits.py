"""The limits on size and nesting. Each lies well above real use."""

MEGABYTE = 1 << 20

FILE_BYTES = 1024 * MEGABYTE  # a million utterances with two hypotheses take a quarter of this
XML_BYTES = 64 * MEGABYTE  # a feature film in TTML takes under one
XLSX_UNPACKED_BYTES = 1024 * MEGABYTE
PACKING_RATIO = 200  # XML packs to about a twentieth
TABLE_CELLS = 50_000_000
EMPTY_CELLS = 500_000  # of a sheet, each of which takes about 40 bytes to read
EMPTY_CELLS_A_FILLED = 200  # an export with 2,000 columns fills at least ten in each row
NESTING = 100
