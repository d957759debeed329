"""A height such as 6-2, which a spreadsheet takes for a day in June or in February."""

import re

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = re.compile(rf"\b({'|'.join(_MONTHS)})[a-z]*\b")
_DATE = re.compile(r"\d{1,4}(?:[-/. ]+\d{1,4}){1,2}")
_FEET = range(4, 8)


def heights_behind(text: str) -> list[str] | None:
    """What may have been typed, or None if this isn't a date."""
    figures, months = _MONTH.subn(lambda name: str(_MONTHS.index(name[1]) + 1), text.lower())
    figures = figures.replace(",", "").removesuffix(" 00:00:00")
    if not _DATE.fullmatch(figures):
        return None
    numbers = [int(number) for number in re.findall(r"\d+", figures)]
    if len(numbers) == 3:
        del numbers[0 if numbers[0] > 31 else 2]  # The year in which it was typed.
    elif not months:
        return None
    # 6-0 can't be a day, so it becomes June 2000.
    one, other = (number % 2000 for number in numbers)
    ways = sorted({(one, other), (other, one)})
    return [f"{feet}'{inches}\"" for feet, inches in ways if feet in _FEET and inches < 12]
