"""Editing a map's or a scenario's text, and leaving every other line as it was written."""

from roguelike.maps.document import Section, split_lines


class Lines:
    """A file's lines, edited by their original numbers."""

    def __init__(self, text: str) -> None:
        self.lines = split_lines(text)
        self.newline = _newline_of(self.lines)
        self.front = ""

    def replace(self, number: int, *texts: str) -> None:
        self.lines[number - 1] = "".join(text + self.newline for text in texts)

    def add_after(self, number: int, texts: list[str]) -> None:
        added = "".join(text + self.newline for text in texts)
        if number == 0:
            self.front += added
        elif added:
            line = self.lines[number - 1]
            unended = line and not line.endswith(("\r", "\n"))
            self.lines[number - 1] = line + (self.newline if unended else "") + added

    def replace_grid(self, section: Section, rows: list[str]) -> None:
        for line in section.lines:
            self.replace(line.number)
        start = section.lines[0] if section.lines else section.marker
        self.add_after(start.number, [section.indent + row for row in rows])

    def __str__(self) -> str:
        return self.front + "".join(self.lines)


def _newline_of(lines: list[str]) -> str:
    first = lines[0] if lines else ""
    return first[len(first.rstrip("\r\n")) :] or "\n"
