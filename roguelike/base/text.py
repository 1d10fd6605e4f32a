"""Making anyone's text fit to be stored and shown."""

JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and in Indic scripts.


def printable(text: str) -> str:
    """The text with spaces for its control characters, so that it cannot send an escape code."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() or each in JOINERS else " " for each in text)


def printable_lines(text: str) -> str:
    """The same, but keeping the line breaks."""
    return "\n".join(map(printable, text.split("\n")))


def readable(text: str) -> str:
    """The text with a mark for each byte of a file's name that the locale could not decode."""
    return text.encode(errors="surrogateescape").decode(errors="replace")
