"""The numbers that Word and browsers put before the items of a list, which the file itself does not spell."""

_ROMAN = tuple(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"],
        strict=True,
    )
)


def spell_counter(value: int, style: str) -> str:
    """`style` is the list's first counter: "1", "a", "A", "i" or "I"."""
    if style not in ("a", "A", "i", "I") or not 0 < value < 4000:
        return str(value)
    if style in "aA":
        rounds, place = divmod(value - 1, 26)
        return chr(ord(style) + place) * (rounds + 1)
    numeral = ""
    for worth, letters in _ROMAN:
        times, value = divmod(value, worth)
        numeral += letters * times
    return numeral if style == "I" else numeral.lower()
