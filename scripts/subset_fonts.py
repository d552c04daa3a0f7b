"""Cuts the worksheet's fonts from Noto Sans and Noto Sans CJK, both under the Open Font License.

Usage: python scripts/subset_fonts.py /usr/share/fonts
The folder must hold the fonts of Debian's fonts-noto-core and fonts-noto-cjk.
"""

import sys
from itertools import product
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONTS = Path(__file__).parent.parent / "src/make24/teaching/paper/fonts"
# Everyday characters that the two standards leave out: Hong Kong forms, Cantonese, and names.
EXTRA = (
    "裏着綫啓衞峯羣牀麪麫爲眞敎鷄却温户悦説鋭閲税脱兑恒邨埗咗嘅啲喺嚟嘢咁哋冇乜佢睇嗰啱嘥攞嚿"
    "揾搵唞噉咩啫囉喎瞓甴曱堃喆淼昇犇垚镕玥珺祎旻昊昀彧芃頴滙鰂氹碁銹粧嫺晧峥啰瞭〇"
    "♠♥♦♣♤♡♢♧★☆✓→←↑↓○●◎△▲□■◇◆♪☀☺"
)


def encoded(encoding, first_bytes, second_bytes):
    pairs = (bytes(pair) for pair in product(first_bytes, second_bytes))
    return "".join(filter(None, (pair.decode(encoding, "replace")[:1] for pair in pairs)))


def span(first, last):
    return "".join(map(chr, range(first, last + 1)))


def cut(source, number, name, text):
    font = TTFont(source, fontNumber=number, recalcTimestamp=False)
    options = subset.Options(layout_features=["kern", "mark"], hinting=False, name_IDs=["*"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text.replace("\ufffd", ""))
    subsetter.subset(font)
    font.save(FONTS / name)


def main(folder):
    def found(name):
        return next(Path(folder).rglob(name))

    latin = span(0x20, 0x17F) + span(0x1CD, 0x1DC) + span(0x218, 0x21B) + span(0x370, 0x45F)
    latin += span(0x1EA0, 0x1EF9) + span(0x2010, 0x203A) + "ƠơƯư€™−№"
    for weight in ("Regular", "Bold"):
        cut(found(f"NotoSans-{weight}.ttf"), 0, f"NotoSans-{weight}.ttf", latin)
    marks = span(0x3000, 0x303F) + span(0xFF01, 0xFF5E) + "“”‘’—…·−" + EXTRA
    simplified = encoded("gb2312", range(0xA1, 0xF8), range(0xA1, 0xFF))
    traditional = encoded("big5", range(0xA1, 0xC7), [*range(0x40, 0x7F), *range(0xA1, 0xFF)])
    collection = found("NotoSansCJK-Regular.ttc")
    cut(collection, 2, "NotoSansCJKsc-Regular.otf", marks + simplified)
    cut(collection, 3, "NotoSansCJKtc-Regular.otf", marks + traditional)
    list_characters()


def list_characters():
    """So that the package can tell what it can print without opening a font."""
    codes = {code for path in FONTS.glob("*-Regular.*") for code in TTFont(path).getBestCmap()}
    text = "".join(chr(code) for code in sorted(codes) if chr(code).isprintable())
    lines = (text[start : start + 50] + "\n" for start in range(0, len(text), 50))
    (FONTS / "characters.txt").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    main(sys.argv[1])
