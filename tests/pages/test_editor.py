"""The forms that change a copy of the rules."""

import pytest

from tests.pages.driver import checked, visit, widget


@pytest.mark.parametrize(("sample", "size"), [("sample-cct-event", 8), ("sample-speed-championship", 16)])
def test_a_bracket_resized_and_put_back_has_lost_nothing(sample, size):
    app = visit("rules", sample, state={"rules-tab": "Settings"})
    for players in (4, size):
        widget(app, "number_input", "Players").set_value(players)
        app.session_state["rules-tab"] = "Settings"
        checked(app.run())
    assert app.session_state["draft"]["data"] == app.session_state["draft"]["of"]
