"""Making anyone's text fit to be stored and shown."""

JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and in Indic scripts.


def printable(text: str) -> str:
    """Names and mods are anyone's text, and must not be able to send an escape code."""
    return "".join(each if each.isprintable() or each in JOINERS else " " for each in text)


def printable_lines(text: str) -> str:
    """The same, but keeping the line breaks."""
    return "\n".join(map(printable, text.split("\n")))


def readable(text: str) -> str:
    """For text with a file's name in it, which may hold bytes that the locale cannot decode."""
    return text.encode(errors="surrogateescape").decode(errors="replace")
