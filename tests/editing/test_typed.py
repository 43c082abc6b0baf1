import pytest

from engine.editing import typed


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("1,000, 500", ["1000", "500"]),
        ("$1,250 $750.50; ?", ["1250", "750.50", "?"]),
        ("300,200,100", ["300", "200", "100"]),
        ("100,50, 25,", ["100", "50", "25"]),
        ("10,000", ["10000"]),
        ("1,500", ["1500"]),
        ("100 €, 50 €", ["100", "50"]),
        ("2,500,1,000", ["2,500,1,000"]),
        ("lots", ["lots"]),
    ],
)
def test_amounts_are_read_as_people_type_them(given, meant):
    assert typed.amounts(given) == meant


def test_a_currency_may_be_a_sign_or_in_small_letters():
    assert [typed.unit(each) for each in ("€", "eur", "pie")] == ["EUR", "EUR", "pie"]
