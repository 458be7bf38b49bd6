"""The buttons give the commands' answers, and can be cancelled."""

import json
from pathlib import Path

import balance
from tests.workbench.studies import KNIGHT, SHEET, small_study


def answer(served, question, **data):
    served.post("ask", question=question, **data)
    return served.wait_for(question, lambda news: "answer" in news)["answer"]


def test_a_cards_worth_and_the_report_are_those_of_the_edit(serve, tmp_path):
    served = serve(small_study(tmp_path, tables='[impact]\ncards = ["Scout"]'))
    served.set(KNIGHT, "strength", "9")
    live = served.settled()["rates"][0]["now"]["value"]
    (side,) = answer(served, "worth", faction="human", name="Scout")["sides"]
    assert served.client.get("report").status_code == 404

    folder = Path(answer(served, "report")["path"]).parent
    summary = json.loads((folder / "summary.json").read_bytes())
    assert summary["cells"][0]["win_rate"] == live
    assert sorted(each["value"] for each in side["changes"]) == sorted(
        each["difference"] for each in summary["impact"]
    )
    assert "sandbox" in served.client.get("report").headers["content-security-policy"]
    assert balance.replay(folder.parent / "study.toml")


def test_one_side_is_tuned_alone(serve, tmp_path):
    sheet = SHEET + "e1.png,Archer,elf,character,18,1,,,,\n"
    served = serve(small_study(tmp_path, games=2_000, sheet=sheet))
    aim = {"policy": "greedy", "metric": "win_rate", "target": 95, "tolerance": 8, "side": "human"}
    found = answer(
        served, "tune", ranges=[{"path": ["rules", "morale"], "min": 9, "max": 30}], **aim
    )
    assert found["reached"] and "lves" not in " ".join(found["sentences"])
    assert "press Add" in served.refusal("ask", question="tune", ranges=[], **aim)


def test_a_question_is_cancelled_and_a_bad_one_is_told_why(serve, tmp_path):
    served = serve(small_study(tmp_path, games=10**9))
    served.post("ask", question="worth", faction="human", name="Scout")
    served.wait_for("worth", lambda news: news["progress"]["games"] > 0)
    served.post("cancel", question="worth")
    served.bench.questions._asked["worth"].ended.result(60)
    assert served.news("worth") is None
    ranges = [{"path": ["rules", "morale"], "min": 9, "max": 2}]
    aim = {"policy": "greedy", "metric": "win_rate", "target": 50, "tolerance": 2}
    refusal = served.refusal("ask", question="tune", ranges=ranges, **aim)
    assert refusal.startswith("Morale: This range is empty")
