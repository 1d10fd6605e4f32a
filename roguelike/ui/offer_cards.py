"""Offers laid out to be compared: side by side in a wide window, or else one under another."""

from typing import NamedTuple

from tcod.console import Console

from roguelike.base.appearance import Colour
from roguelike.base.grammar import capitalised
from roguelike.content.kinds import ItemKind
from roguelike.describe.offers import PERSONAL, Offer, Role
from roguelike.engine import widgets
from roguelike.engine.widgets import Rect
from roguelike.ui import theme
from roguelike.ui.app import App
from roguelike.ui.icons import icon_name

NARROWEST, WIDEST = 33, 46  # A card that stands beside others.
WIDEST_STACK = 100
PICTURE_ROWS = 3
PICTURE_INDENT = 2 * PICTURE_ROWS + 1
RESTING: Colour = (34, 30, 43)
CHOSEN: Colour = (50, 39, 33)
COLOURS: dict[Role, Colour] = {
    "rules": theme.TEXT, "figures": theme.MISS, "with": theme.GOOD, "against": theme.BAD,
    "talents": theme.TEXT, "while": theme.MISS, "boons": theme.TEXT,
}  # fmt: skip
# A blank line comes before the first of each of these, on a card that has room.
SECTIONS: tuple[tuple[Role, ...], ...] = (("rules",), PERSONAL, ("talents",))


class Density(NamedTuple):
    spared: tuple[Role, ...] = ()  # Left to the details.
    airy: bool = False  # With blank lines.
    run_on: bool = False  # The rules are one paragraph.


# From the fullest to the tightest. What "while" says, "boons" says too.
DENSITIES = (
    Density(airy=True),
    Density(("while",), airy=True),
    Density(("while",)),
    Density(("while", "terms")),
    Density(("while", "terms", "flavour")),
    Density(("while", "terms", "teaching"), airy=True),
    Density(("while", "terms", "teaching")),
    Density(("while", "terms", "teaching", "flavour"), run_on=True),
    Density(("while", "terms", "teaching", "flavour", "talents"), run_on=True),
)


class Line(NamedTuple):
    text: str
    role: Role = "rules"
    opens: bool = False  # It begins a paragraph, so it may have a label.


class Card(NamedTuple):
    area: Rect
    lines: list[Line]
    head: int = 1  # The rows above its lines.
    indent: int = 0  # Of its lines, for a picture.


class Layout(NamedTuple):
    frame: Rect
    cards: list[Card]  # One for each offer.
    abridged: bool  # Whether some rule is only in the details.


def lay_out(size: tuple[int, int], offers: list[Offer], tiles: bool) -> Layout:
    """The fullest layout that fits. It is the same wherever the cursor is, so nothing jumps."""
    gains = [offer for offer in offers if offer.gain]
    pictured = tiles and any(isinstance(offer.gain, ItemKind) for offer in gains)
    wide = size[0] - 3 >= len(gains) * (NARROWEST + 1)
    arrange = _side_by_side if wide else _stacked
    room = size[1] - 3 - (len(offers) - len(gains))  # Less the frame, the hints and any refusal.
    for density in DENSITIES:
        cards = arrange(size[0], gains, density, pictured)
        if _height(cards) <= room:
            break
    clipped = _height(cards) > room
    cards = _clipped(cards, room, wide)
    width, height = max(card.area.x + card.area.width for card in cards), _height(cards)
    gap = int(height + 3 <= room)
    for _ in offers[len(gains) :]:
        cards.append(Card(Rect(0, height + gap, width, 1), []))
        height += gap + 1
    frame = widgets.centred(size, width + 4, height + 3 + 2 * gap)
    x, y = frame.x + 2, frame.y + 1 + gap
    placed = [c._replace(area=c.area._replace(x=x + c.area.x, y=y + c.area.y)) for c in cards]
    hidden = any(
        r in o.parts for o in gains for r in density.spared if r not in ("while", "flavour")
    )
    return Layout(frame, placed, clipped or hidden)


def _side_by_side(
    columns: int, offers: list[Offer], density: Density, pictured: bool
) -> list[Card]:
    width = min((columns - 3) // len(offers) - 1, WIDEST)
    texts = [_lines(offer, width - 2, density) for offer in offers]
    airy = density.airy
    head = (PICTURE_ROWS + airy if pictured else 1) + airy
    height = head + max(map(len, texts)) + airy
    return [
        Card(Rect(number * (width + 1), 0, width, height), lines, head)
        for number, lines in enumerate(texts)
    ]


def _stacked(columns: int, offers: list[Offer], density: Density, pictured: bool) -> list[Card]:
    """Flavour goes beside the name."""
    width, indent = min(columns - 4, WIDEST_STACK), PICTURE_INDENT * pictured
    packed = density._replace(spared=(*density.spared, "flavour"), airy=False)
    cards, y = [], 0
    for offer in offers:
        lines = _lines(offer, width - 2 - indent, packed)
        height = max(1 + len(lines), PICTURE_ROWS * pictured)
        cards.append(Card(Rect(0, y, width, height), lines, indent=indent))
        y += height + density.airy
    return cards


def _lines(offer: Offer, width: int, density: Density) -> list[Line]:
    found: list[Line] = []
    parts: dict[Role, str] = {"flavour": "", **offer.parts}  # It comes first, as the gist.
    parts = {role: text for role, text in parts.items() if text and role not in density.spared}
    if "teaching" in parts:
        parts["talents"] = "Opens the talents:"
    if density.run_on and "rules" in parts:
        parts["rules"] = parts["rules"].replace("\n", " ")
    firsts = [next((role for role in each if role in parts), None) for each in SECTIONS]
    for role, text in parts.items():
        if density.airy and found and role in firsts:
            found.append(Line(""))
        for paragraph in text.splitlines():
            wrapped = widgets.wrapped(paragraph.replace(" → ", "_→_"), width, role != "flavour")
            found += [Line(t.replace("_→_", " → "), role, not n) for n, t in enumerate(wrapped)]
    return found


def _height(cards: list[Card]) -> int:
    return max(card.area.y + card.area.height for card in cards)


def _clipped(cards: list[Card], room: int, wide: bool) -> list[Card]:
    """Take rows from the tallest, until all fit."""
    if _height(cards) <= room:
        return cards
    heights = [min(card.area.height, room) for card in cards]
    while not wide and sum(heights) > room and max(heights) > 1:
        heights[heights.index(max(heights))] -= 1
    cut, y = [], 0
    for card, height in zip(cards, heights, strict=True):
        lines = card.lines[: max(height - card.head, 0)]
        if lines and len(lines) < len(card.lines):
            text = widgets.clipped(f"{lines[-1].text} …", card.area.width - 2 - card.indent)
            lines[-1] = lines[-1]._replace(text=text)
        cut.append(card._replace(area=card.area._replace(y=y, height=height), lines=lines))
        y += 0 if wide else height
    return cut


def draw_card(
    app: App, console: Console, card: Card, offer: Offer, number: int, chosen: bool
) -> None:
    """Draw an offer where it has been laid out."""
    area, gain = card.area, offer.gain
    widgets.fill(console, area, CHOSEN if chosen else RESTING)
    x, y = area.x + 1, area.y
    picture = app.icon(icon_name(gain)) if isinstance(gain, ItemKind) else None
    if not picture or card.head == 1:
        widgets.fill(console, area._replace(height=1), theme.SELECTED if chosen else theme.CARD)
    if picture and area.height >= PICTURE_ROWS:
        y += card.head > PICTURE_ROWS
        widgets.card(console, x, y, picture, PICTURE_ROWS)
        x, y = x + PICTURE_INDENT, y + (card.head > 1)
    if chosen:
        console.print(area.x - 1, y, "►", fg=theme.GOLD)
    console.print(x, y, str(number), fg=theme.GOLD)
    x, right = x + 2, area.x + area.width - 1
    if isinstance(gain, ItemKind) and not picture:
        console.print(x, y, gain.glyph, fg=gain.colour)
        x += 2
    name = widgets.clipped(offer.name.upper() if gain else capitalised(offer.name), right - x)
    console.print(x, y, name, fg=theme.GOLD if chosen else theme.TEXT)
    aside, x = offer.parts.get("flavour" if gain else "rules", ""), x + len(name) + 2
    if len(aside) <= right - x and all(line.role != "flavour" for line in card.lines):
        console.print(x, y, aside, fg=theme.DIM)
    for y, line in enumerate(card.lines, area.y + card.head):
        _draw_line(console, area.x + 1 + card.indent, y, line)


def _draw_line(console: Console, x: int, y: int, line: Line) -> None:
    console.print(x, y, line.text, fg=COLOURS.get(line.role, theme.DIM))
    label, colon, _ = f"{line.text} ".partition(": ")
    if line.opens and colon and "." not in label and line.role != "flavour":
        colour = theme.GOLD if line.role in ("rules", "boons", "talents") else None
        console.print(x, y, f"{label}:", fg=colour or COLOURS.get(line.role, theme.TEXT))
