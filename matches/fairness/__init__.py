"""Fair dice and signed records. docs/record-format.md specifies them; static/js/fair/ is their twin."""
