"""`compare`: where two runs, or two rules, part ways."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Unpack

from . import _html, _native
from ._keywords import Options, RuleLike, SharedKeys, Table
from ._request import Request
from ._sources import BoardLike, source_of


@dataclass
class Side:
    """What sets one run apart, as the native part reads it."""

    rule: str | None = None
    topology: str | None = None
    variant: str | None = None


class Comparison(dict[str, Any]):
    """What `rulelab compare --json` prints, such as `diverges_at` and `cells`.

    A notebook shows the first boards that differ, beside their difference.
    """

    _parting: _native.Parting | None = None
    _titles: Sequence[str] = ()

    def _repr_html_(self) -> str:
        titles = [escape(title) for title in self._titles]
        both = " and ".join(titles)
        if "transitions" in self:
            rows = [_html.row(["", *titles], "th")]
            for transition in self["transitions"]:
                states = [" or ".join(map(str, states)) for states in transition["next"]]
                rows.append(_html.row([escape(transition["case"]), *states]))
            story = f"{both} differ in {self['count']} of their transitions."
        elif self._parting is None:
            return f"<p>{both} agree for {self['generations']} generations.</p>"
        else:
            with Request() as request:
                pictures = self._parting.pictures(request)
            captions = [*self._titles, "difference"]
            images = [_html.image(png, "png", text) for png, text in zip(pictures, captions)]
            rows = [_html.row([*titles, "difference"], "th"), _html.row(images)]
            story = f"{both} first differ at generation {self['diverges_at']}."
        return f"<p>{story}</p><table>{''.join(rows)}</table>"


def _is_pair(keyword: str, value: object) -> bool:
    if not isinstance(value, list | tuple):
        return False
    if len(value) != 2:
        raise ValueError(f"a comparison has two sides, and `{keyword}` has {len(value)}")
    return True


def _sides(request: Request, choices: Table) -> list[Side]:
    """A keyword with one value goes for both sides, unless it is the only one."""
    has_pair = any(_is_pair(key, value) for key, value in choices.items())
    if not has_pair and len(choices) != 1:
        raise TypeError("give two values for `rule`, `topology` or `variant`, or a second board")
    sides = [Side(), Side()]
    for key, value in choices.items():
        pair = value if _is_pair(key, value) else [value if has_pair else None, value]
        for side, own in zip(sides, pair, strict=True):
            setattr(side, key, None if own is None else request.spell(own))
    return sides


def _titles(found: Table, sides: list[Side]) -> list[str]:
    first, second = found["sides"]
    if sides[0].variant != sides[1].variant:
        return [side.variant or "base" for side in sides]
    if first.get("topology") != second.get("topology"):
        return [f"{side['rule']} on {side['topology']}" for side in (first, second)]
    if first["rule"] != second["rule"]:
        return [first["rule"], second["rule"]]
    return ["the first", "the second"]


def compare(
    board: "BoardLike | None" = None,
    other: "BoardLike | None" = None,
    *,
    rule: "RuleLike | Sequence[RuleLike] | None" = None,
    topology: str | Sequence[str] | None = None,
    variant: str | Sequence[str] | None = None,
    generations: int | None = None,
    **keys: Unpack[SharedKeys],
) -> Comparison:
    """Finds the first generation at which two runs differ.

    Give two values for `rule`, `topology` or `variant`, or else two boards. A single value, given
    alone, is compared with the board's own. Two rules with no board are compared transition by
    transition. The other arguments are those of `run`.

    Args:
        generations: The most to compare. The default is the scenario's, or else 1000.
    """
    given = {"rule": rule, "topology": topology, "variant": variant}
    choices: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if other is not None and any(_is_pair(key, value) for key, value in choices.items()):
        raise TypeError("two boards are compared under one rule, topology and variant")
    shared = choices if other is not None else {}
    is_of_rules = board is None and generations is None and keys.keys() <= Options.__optional_keys__

    with Request(board, keys, SharedKeys, generations=generations, **shared) as request:
        parting = None
        sides = [Side(), Side()] if other is not None else _sides(request, choices)
        if is_of_rules and choices.keys() == {"rule"} and sides[0].rule and sides[1].rule:
            report = _native.compare_rules(request, [sides[0].rule, sides[1].rule])
        else:
            second = None if other is None else source_of(other)
            report, parting = _native.compare(request, sides, second)

    comparison = Comparison(json.loads(report))
    comparison._parting = parting
    comparison._titles = _titles(comparison, sides)
    return comparison
