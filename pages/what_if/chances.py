"""What is certain and what is likely, side by side but never mixed up."""

from contextlib import suppress

import streamlit as st

from engine import words
from engine.errors import InputError
from engine.forecast.bounds.outlook import Outlook, outlook
from engine.forecast.model import GameModel
from engine.forecast.needs import needs
from engine.forecast.odds import Odds
from engine.forecast.rewards import Aim
from engine.rules.figures import Amount

from ..ui import tables, text
from ..ui.charts import heat_map
from ..ui.markup import Content, badge, tag, titled
from ..ui.money import money
from .draft import Draft

_AIMS: dict[Aim, str] = {"first": "First place", "prize": "A prize", "seat": "A seat"}


def _verdict(verdict: str, share: float | None) -> Content:
    if verdict == "open":
        return "open" if share is None else words.chance(share)
    return badge("clinched", "good") if verdict == "clinched" else tag("span.ct-muted", verdict)


def who_can_win(draft: Draft) -> None:
    found: Odds | None = None
    with suppress(InputError):
        found = draft.odds()
    proven = found.outlook if found else outlook(draft.report, draft.view.stage_id)
    if proven.doubted and draft.stage.over:  # no game is left to give chances, and a doubt has none
        found = None
    likely = {each.player: each for each in found.players} if found else {}
    if not proven.players:
        return text.hint(proven.note or "There is nothing to win in this stage.")
    aims = _aims(proven)
    paid = bool(likely) and "prize" in aims
    columns = [("Player", "name"), ("Can finish", "n"), *((_AIMS[aim], "n") for aim in aims)]
    if paid:
        columns.append(("Expected prize", "n.spare"))
    merit = {name: (own.seat, own.expected_prize or 0, own.first, own.paid_place) for name, own in likely.items()}
    players = sorted(proven.players, key=lambda name: merit.get(name, (0, 0, 0, 0)), reverse=True)
    rows = []
    for name in tables.page_of(players, draft.view.key("if-bounds"), 12):
        bounds, own = proven.players[name], likely.get(name)
        shares = {"first": own.first, "prize": own.paid_place, "seat": own.seat} if own else {}
        cells: list[Content] = [titled(name, draft.report.roster[name].title), words.places(bounds.best, bounds.worst)]
        cells += [_verdict(getattr(bounds, aim), shares.get(aim)) for aim in aims]
        mean = found.expected(own) if found and own else Amount(None, "unknown")
        rows.append(cells + ([money(draft.report.rules, mean)] if paid else []))
    tables.show(columns, rows)
    tables.pager(players, draft.view.key("if-bounds"), 12)
    if draft.stage.over:
        return text.hint(proven.note if proven.doubted else "Every result is in, so these places are certain.")
    reach = "Places, “clinched” and “gone” are proven."
    text.hint(
        f"{reach} {proven.note}"
        + (f" Percentages are estimates from {found.simulations:,} simulations. {found.assumes}" if found else "")
    )
    if found:
        _model(draft)
    return None


def _aims(proven: Outlook) -> list[Aim]:
    return [aim for aim in _AIMS if any(getattr(bounds, aim) for bounds in proven.players.values())]


def needed(draft: Draft) -> None:
    proven = outlook(draft.report, draft.view.stage_id)
    if not (aims := _aims(proven)):
        return text.hint(proven.note or "There is nothing to win in this stage.")
    everyone, key = list(draft.stage.index), draft.view.key("needs")
    aim_of = [aim for aim in aims if any(getattr(bounds, aim) == "open" for bounds in proven.players.values())]
    usual = (aim_of or aims)[0]
    if st.session_state.get(key) not in everyone:
        undecided = (name for name in everyone if getattr(proven.players.get(name), usual, "") == "open")
        st.session_state[key] = next(undecided, everyone[0])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Player", everyone, key=key, width=260)
        st.session_state.setdefault(f"{key}-aim", usual)
        aim = st.segmented_control("To get", aims, format_func=_AIMS.__getitem__, required=True, key=f"{key}-aim")
    first, *rest = needs(draft.report, draft.view.stage_id, name, aim or usual, model=draft.model)
    text.answer(first)
    return text.bullets(rest)


def _model(draft: Draft) -> None:
    model = draft.model
    with st.expander("The model behind the percentages"), st.form("game-model-form", border=False):
        text.hint(model.words())
        with st.container(horizontal=True):
            scale = st.number_input(
                "Rating lead for ten wins to a loss", 50.0, 100_000.0, float(model.scale), 25.0, "%.0f"
            )
            white = st.number_input(
                "White's edge, in rating points", -200.0, 200.0, float(model.white_advantage), 5.0, "%.0f"
            )
            draws = st.number_input(
                "Draws between equals, in per cent", 0.0, 90.0, 100.0 * model.draw_rate, 1.0, "%.1f"
            )
        if st.form_submit_button("Use this model"):
            st.session_state["game-model"] = GameModel(scale, white, draws / 100)
            st.rerun()


def places(draft: Draft) -> None:
    try:
        found = draft.odds()
    except InputError as error:
        return text.hint(str(error))
    heat_map.show(found.players[:16])
    return text.hint(f"The chance of each place, estimated from {found.simulations:,} simulations. {found.note}")
