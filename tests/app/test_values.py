"""How a claim's object becomes a field's value."""

import pytest

from corememory.app.definition import AppField
from corememory.app.values import as_object, value_in

NUMBERS = {
    "72": 72, "72.5": 72.5, "72,5 kg": 72.5, "1,200": 1200, "$1,200.50": 1200.5, "-5": -5, "0": 0, "three": 3,
    "71kg": 71, "0.000001": 0.000001, "5k": None,
    "3-4": None, "3 or 4": None, "a": None, "1e9": None, "nan": None, "9" * 20: None, "3:45": None,
}  # fmt: skip
CHOICES = {
    "Vegan": "vegan", "a vegan": "vegan", "gluten free": "gluten_free", "a+": "A+", "A-": "A-",
    "A": None, "not vegan": None, "veg": None,
}  # fmt: skip
DATES = {"2027-03-14": "2027-03-14", "2027-02-30": None, "20270314": None, "2027-03": None}


@pytest.mark.parametrize(
    ("field", "cases"),
    [
        (AppField(type="number"), NUMBERS),
        (AppField(choices=["vegan", "gluten_free", "A+", "A-"]), CHOICES),
        (AppField(type="date"), DATES),
        (AppField(type="boolean"), {"True": True, "no": False, "maybe": None}),
    ],
)
def test_only_a_sure_value_is_read_and_it_is_stored_as_itself(field, cases):
    assert {text: value_in(field, text) for text in cases} == cases
    values = [value for value in cases.values() if value is not None]
    assert [value_in(field, as_object(value)) for value in values] == values
