"""What a room sees of an evening, and what a program may send."""

from tests.support.desk import ROOM, open_desk


def test_the_rooms_code_leads_to_tonights_tournament_and_the_projector_shows_who_sits_out(tmp_path):
    with open_desk(tmp_path / "club", *ROOM) as desk:
        desk.do("new", id="ladder", preset="ladder").ok()
        assert desk.get("/join").location.startswith("/tournaments/ladder/sign-up/")
        assert desk.do("new", id="cup", preset="chess", live=True, preview="true").ok()["written"] == []
        assert desk.do("new", id="cup", colour="red").json["faults"][0]["field"] == "colour"
        desk.do("new", id="cup", preset="chess", live=True).ok()
        assert desk.get("/join").location.startswith("/tournaments/cup/sign-up/")

        desk.do("add-names", tournament="cup", names="Ann, 1900\nBo, 1800\nCy, 1700\nDi, 1600\nEd").ok()
        desk.do("rule bye", tournament="cup", fighter="ed", matchday=1, points=0.5, reason="He asked.").ok()
        desk.do("start", tournament="cup").ok()
        assert desk.get("/join").location == "/"
        assert "Sitting out: <bdi>Ed</bdi>" in desk.get("/desk/projector/cup/").text
