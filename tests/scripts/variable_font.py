"""Writes a variable font with CFF2 outlines, which ImGui cannot read."""
import sys

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen

pen = T2CharStringPen(None, None, CFF2=True)
pen.moveTo((50, 0))
pen.lineTo((450, 0))
pen.lineTo((250, 700))
pen.closePath()

letters = [*range(0x20, 0x7F), *map(ord, "対局練習")]
font = FontBuilder(1000, isTTF=False)
font.setupGlyphOrder([".notdef", "wedge"])
font.setupCharacterMap({letter: "wedge" for letter in letters})
font.setupNameTable({"familyName": "Inter", "styleName": "Regular"})
font.setupFvar([("wght", 100, 400, 900, "Weight")], [])
font.setupCFF2({name: pen.getCharString() for name in (".notdef", "wedge")})
font.setupHorizontalMetrics({".notdef": (500, 50), "wedge": (500, 50)})
font.setupHorizontalHeader(ascent=800, descent=-200)
font.setupOS2()
font.setupPost()
font.save(sys.argv[1])
