"""Pieces of what a notebook shows."""

import base64
import html


def image(data: bytes, kind: str, description: str) -> str:
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
    return f'<img src="{source}" alt="{html.escape(description)}">'


def row(cells: list[str], tag: str = "td") -> str:
    """`cells` are HTML already."""
    return (
        "<tr>" + "".join(f'<{tag} style="text-align:left">{one}</{tag}>' for one in cells) + "</tr>"
    )
