"""Changing some lines of a map's text, and keeping the rest as they were written."""

import re

from roguelike.maps.document import Section, split_lines


class LineEditor:
    """Edits a text by its original line numbers, and leaves every other line as written."""

    def __init__(self, text: str) -> None:
        self.lines = split_lines(text)
        ending = re.search(r"\r\n?|\n", text)
        self.newline = ending[0] if ending else "\n"
        self.front = ""

    def replace(self, number: int, *texts: str) -> None:
        """Put these lines, or none, in place of one."""
        self.lines[number - 1] = "".join(text + self.newline for text in texts)

    def add_after(self, number: int, texts: list[str]) -> None:
        """Insert lines after this one, or at the top if it is 0."""
        added = "".join(text + self.newline for text in texts)
        if number == 0:
            self.front += added
        elif added:
            line = self.lines[number - 1]
            unended = line and not line.endswith(("\r", "\n"))
            self.lines[number - 1] = line + (self.newline if unended else "") + added

    def replace_grid(self, section: Section, rows: list[str]) -> None:
        """Put these rows in place of a section's."""
        for line in section.lines:
            self.replace(line.number)
        start = section.lines[0] if section.lines else section.marker
        self.add_after(start.number, [section.indent + row for row in rows])

    def __str__(self) -> str:
        return self.front + "".join(self.lines)
