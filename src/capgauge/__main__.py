"""`python -m capgauge`."""

from capgauge.cli import main

if __name__ == "__main__":
    main(prog_name="capgauge")
