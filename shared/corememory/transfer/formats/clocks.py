"""The time of day, as phones write it in their own language."""

import re
from datetime import time

_CLOCK = re.compile(r"(\D{0,20})(\d\d?) ?[:.h] ?(\d\d)(\D{0,20})")
_MORNING = "am vorm fm ap de dop πμ öö дп sa pg ص 午前 上午 凌晨 清晨 早上 오전"
_AFTERNOON = "pm nachm em ip du odp μμ ös пп ch ptg م 午後 下午 中午 傍晚 晚上 오후"
_HOURS_ADDED = dict.fromkeys(_MORNING.split(), 0) | dict.fromkeys(_AFTERNOON.split(), 12)
_ON_A_24_HOUR_CLOCK = ("", "h", "uhr", "kl", "klo", "ч", "น")


def read_clock(text: str) -> time | None:
    """None if it is no time, or has a word that is not known and may name the half of the day."""
    if not (found := _CLOCK.fullmatch(" ".join(text.split()))):
        return None
    word = "".join(filter(str.isalpha, found[1] + found[4])).lower()
    hour, minute = int(found[2]), int(found[3])
    if word in _HOURS_ADDED and hour <= 12:
        hour = hour % 12 + _HOURS_ADDED[word]
    elif word not in _ON_A_24_HOUR_CLOCK:
        return None
    return time(hour, minute) if hour < 24 and minute < 60 else None
