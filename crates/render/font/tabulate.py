"""Writes the tables that `src/font.rs` reads, and gives nunito.ttf the PostScript name that a PDF needs.

The font never changes, so reading it once here spares every build a font parser.
"""

from pathlib import Path

from fontTools.pens.svgPathPen import SVGPathPen  # type: ignore[import-not-found]
from fontTools.ttLib import TTFont  # type: ignore[import-not-found]

FOLDER = Path(__file__).parent
POSTSCRIPT_NAME_ID = 6
WINDOWS_ENGLISH = (3, 1, 0x409)

font = TTFont(FOLDER / "nunito.ttf", recalcTimestamp=False)
font["name"].setName("Nunito-ExtraBold", POSTSCRIPT_NAME_ID, *WINDOWS_ENGLISH)
font.save(FOLDER / "nunito.ttf")
glyphs = font.getGlyphSet()


def outline(name: str) -> str:
    """The glyph as the data of an SVG path, with y upwards."""
    pen = SVGPathPen(glyphs, ntos="{:g}".format)
    glyphs[name].draw(pen)
    return str(pen.getCommands())


characters = sorted(font.getBestCmap().items())
(FOLDER / "characters.txt").write_text(
    "".join(f"{code_point} {font.getGlyphID(name)} {glyphs[name].width}\n" for code_point, name in characters)
)
(FOLDER / "outlines.txt").write_text("".join(outline(name) + "\n" for name in font.getGlyphOrder()))
