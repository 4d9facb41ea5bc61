"""Draws docs/peers.svg from the table of peers in docs/performance.md."""

import math
import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
ROW = re.compile(r"^\| (.+?) \| (.+?) \| ([\d.]+)(?: to ([\d.]+))? \|$", re.MULTILINE)
LEFT, DECADE, LINE = 300, 105, 22


def x_of(ratio: float) -> int:
    return LEFT + round(DECADE * math.log10(ratio))


def text(x: int, y: int, anchor: str, words: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def main() -> None:
    section = (DOCS / "performance.md").read_text().split("## Peers")[1].split("\n## ")[0]
    rows = ROW.findall(section)
    bottom = LINE * (len(rows) + 1)
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for ratio in (1, 10, 100, 1000):
        parts.append(f'<path d="M{x_of(ratio)} 8V{bottom}" stroke="#ccc"/>')
        parts.append(text(x_of(ratio), bottom + 16, "middle", f"{ratio}x"))
    parts.append(text(LEFT - 30, bottom + 16, "end", "Its time over MoonNavKit's"))
    for line, (peer, work, least, most) in enumerate(rows, 1):
        y, start, end = LINE * line, x_of(float(least)), x_of(float(most or least))
        parts.append(text(LEFT - 12, y + 4, "end", f"{peer.replace('`', '')}: {work.lower()}"))
        bar = 'stroke="#2a6fb0" stroke-width="10" stroke-linecap="round"'
        parts.append(f'<path d="M{start} {y}H{end}" {bar}/>')
    size = f'width="{x_of(1000) + 45}" height="{bottom + 26}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    )
    (DOCS / "peers.svg").write_text("\n".join([head, *parts, "</svg>\n"]))


if __name__ == "__main__":
    main()
