"""Measures a book with pdfminer, and holds it to Amazon KDP's rules for a paperback's interior.

Usage: pdf_check.py BOOK WIDTH HEIGHT SMALLEST_TYPE, with the trim size in inches and the type in points.
"""

import re
import sys
from collections.abc import Iterator
from itertools import pairwise

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTCurve, LTPage
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

MM = 72 / 25.4
THINNEST_LINE = 0.75
OUTER_MARGIN = 6.4 * MM
GUTTERS = {150: 9.6 * MM, 300: 12.7 * MM, 500: 15.9 * MM, 700: 19.1 * MM, 828: 22.3 * MM}


def pages_of(path: str) -> Iterator[LTPage]:
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    with open(path, "rb") as file:
        for page in PDFPage.get_pages(file):
            PDFPageInterpreter(resources, device).process_page(page)
            yield device.get_result()


def margins(page: LTPage, number: int) -> tuple[float, float]:
    """The clear space at the binding, and the least at any other edge."""
    inner = outer = page.width
    for mark in page:
        reach = mark.linewidth / 2 if isinstance(mark, LTCurve) and mark.stroke else 0
        left, right = mark.x0, page.width - mark.x1
        bound, free = (left, right) if number % 2 else (right, left)
        inner = min(inner, bound - reach)
        outer = min(outer, min(free, mark.y0, page.height - mark.y1) - reach)
    return inner, outer


def check_references(texts: list[str]) -> None:
    """Each answer names the page of its puzzle."""
    references = re.findall(r"Puzzle (\d+)\n(?:page|p\.) (\d+)\n", "".join(texts))
    assert [int(puzzle) for puzzle, _ in references] == list(range(1, len(references) + 1)) != []
    for puzzle, page in references:
        assert f"Puzzle {puzzle}\n" in texts[int(page) - 1], f"puzzle {puzzle} is not on page {page}"


def text_of(characters: list[LTChar]) -> str:
    """A line for each run of characters."""
    text = ""
    for character, following in zip(characters, [*characters[1:], None], strict=False):
        is_joined = following and abs(following.x0 - character.x1) + abs(following.y0 - character.y0) < 2
        text += character.get_text() + ("" if is_joined else "\n")
    return text


def main(path: str, width: float, height: float, smallest_type: float) -> None:
    lines, sizes, inners, outers, texts = [], [], [], [], []
    for number, page in enumerate(pages_of(path), 1):
        assert abs(page.width - 72 * width) + abs(page.height - 72 * height) < 0.1, f"page {number}'s size"
        characters = [mark for mark in page if isinstance(mark, LTChar)]
        lines += [mark.linewidth for mark in page if isinstance(mark, LTCurve) and mark.stroke]
        sizes += [round(character.size, 2) for character in characters]
        inner, outer = margins(page, number)
        inners.append(inner)
        outers.append(outer)
        texts.append(text_of(characters))
    print(
        f"{path.rpartition('/')[2]}: {len(texts)} pages, lines from {min(lines):.2f} pt, type from "
        f"{min(sizes):.1f} pt, margins from {min(inners) / MM:.1f} mm inside and {min(outers) / MM:.1f} mm outside"
    )
    assert 24 <= len(texts) <= max(GUTTERS), "the number of pages"
    assert min(lines) >= THINNEST_LINE, "a line is too thin"
    assert min(sizes) >= smallest_type, "some type is too small"
    assert min(inners) >= min(gutter for most, gutter in GUTTERS.items() if len(texts) <= most), "the gutter"
    assert min(outers) >= OUTER_MARGIN, "an outer margin"
    assert all(one or other for one, other in pairwise(texts)), "two blank pages in a row"
    check_references(texts)


if __name__ == "__main__":
    main(sys.argv[1], *map(float, sys.argv[2:]))
