"""What a tab owns: its jobs, its downloads and its uploads. And what tabs share."""

import base64
import gc
import json
import weakref
import zlib

import pytest

from nedelko_app.player.wire import Held, encode
from nedelko_app.server import frames, jobs
from nedelko_app.server.session import Request, Session
from nedelko_app.ui.blocks import Download, flattened
from nedelko_core.pacing import OutOfMemory, budgeted

TABLE = b"x,z,group\n" + b"".join(b"%d.5,%d.25,%c\n" % (row % 7, row % 5, b"ab"[row % 2]) for row in range(40))


def experiment(seed):
    return {"models": "1", "repeats": "200", "seed": str(seed)}


def finished(session, link, page="experiment"):
    while (sheet := session.answer(Request(page, link, refine=True))["sheet"]).screen.unfinished:
        pass
    return sheet


def downloaded(session, sheet):
    first = next(block for block in flattened(sheet.screen.below) if isinstance(block, Download))
    request = Request(sheet.page, sheet.link, download=first.id, finished=True)
    while "progress" in (reply := session.answer(request)):
        pass
    return reply["file"]["content"]


def send(session, content, start=0, end=None, name="table.csv"):
    piece = {"key": "file", "name": name, "size": len(content), "start": start}
    piece["data"] = base64.b64encode(content[start:end])
    return session.answer(Request("data", {"data": "file"}, upload=piece))


def test_sixty_tabs_that_take_turns_all_finish(monkeypatch):
    monkeypatch.setattr(jobs, "SLICE", 1e-4)  # one step a request
    waiting = {seed: Session() for seed in range(60)}
    for _round in range(30):
        for seed, session in list(waiting.items()):
            if not session.answer(Request("experiment", experiment(seed), refine=True))["sheet"].screen.unfinished:
                del waiting[seed]
    assert not waiting


def test_the_first_picture_is_sent_without_waiting_for_the_slice_to_end(monkeypatch):
    monkeypatch.setattr(jobs, "SLICE", 60)
    session, request = Session(), Request("experiment", {"seed": "61", "repeats": "1000"}, refine=True)
    first, second = (session.answer(request)["sheet"].screen for _ in range(2))
    assert (first.blank, first.unfinished, second.unfinished) == (False, True, False)


def test_what_is_on_screen_can_be_downloaded_after_others_runs_and_after_a_restart():
    mine = Session()
    sheet = finished(mine, experiment(100))
    before = downloaded(mine, sheet)
    for seed in range(12):
        finished(Session(), experiment(seed))
    assert not mine.answer(Request("experiment", sheet.link))["sheet"].screen.unfinished
    del mine
    gc.collect()
    restarted = Session()
    assert restarted.answer(Request("experiment", sheet.link))["sheet"].screen.unfinished
    assert downloaded(restarted, sheet) == before


def test_tabs_share_a_job_for_as_long_as_either_holds_it():
    first, second = Session(), Session()
    finished(first, experiment(101))
    assert not second.answer(Request("experiment", experiment(101)))["sheet"].screen.unfinished
    del first
    gc.collect()
    assert not second.answer(Request("experiment", experiment(101)))["sheet"].screen.unfinished


def test_a_tabs_passing_jobs_do_not_push_out_its_finished_one(monkeypatch):
    session = Session()
    finished(session, experiment(102))
    monkeypatch.setattr(jobs, "SLICE", 1e-4)
    for seed in range(12):
        session.answer(Request("experiment", {"repeats": "2000", "seed": str(seed)}, refine=True))
    assert not session.answer(Request("experiment", experiment(102)))["sheet"].screen.unfinished


def test_a_file_comes_whole_though_a_piece_comes_twice():
    session = Session()
    for start in 0, 100, 100:
        assert "progress" in send(session, TABLE, start, start + 100)
    assert "sheet" in send(session, TABLE, 200)
    assert session.files["file"].content == TABLE


def test_a_file_with_a_gap_is_refused():
    session = Session()
    send(session, TABLE, 0, 100)
    assert "broken off" in send(session, TABLE, 200)["refusals"][0].text
    assert not session.files


def test_a_file_with_no_room_is_refused_at_its_first_piece_and_the_last_one_stays():
    def refuse(needed):
        raise OutOfMemory("no room")

    session = Session()
    finished(session, send(session, TABLE)["sheet"].link, "data")
    with budgeted(refuse):
        assert [notice.text for notice in send(session, TABLE * 2, 0, 10)["refusals"]] == ["no room"]
    assert session.files["file"].content == TABLE


def test_a_file_that_arrives_but_cannot_be_read_for_lack_of_room_is_let_go(monkeypatch):
    files = []

    def refuse_to_read(visit, screen):
        files.append(weakref.ref(visit.form.files["file"]))
        raise OutOfMemory("no room")

    monkeypatch.setattr("nedelko_app.server.session._shown", refuse_to_read)
    session = Session()
    assert "sheet" not in send(session, TABLE)
    gc.collect()
    assert [file() for file in files] == [None]


def test_a_table_with_no_room_for_its_first_fits_is_let_go():
    def refuse(needed):
        raise OutOfMemory("no room")

    session = Session()
    rows = TABLE.partition(b"\n")[2]
    sheet = send(session, TABLE + rows * 3000)["sheet"]
    assert sheet.screen.unfinished
    with budgeted(refuse):
        assert session.answer(Request("data", sheet.link, refine=True))["refusals"]
    assert not session.files


def test_a_closed_tab_goes_without_waiting_for_the_collector():
    session = Session()
    finished(session, experiment(103))
    kept = weakref.ref(session)
    del session
    assert kept() is None


@pytest.mark.parametrize("end", ["closed", "replaced"])
def test_nothing_keeps_a_table_that_its_tab_has_let_go(end):
    session = Session()
    finished(session, send(session, TABLE)["sheet"].link, "data")
    kept = [weakref.ref(thing) for thing in (session.files["file"], *session.files["file"].memo.values())]
    if end == "closed":
        del session
    else:
        send(session, TABLE + b"1,2,a\n")
    gc.collect()
    assert len(kept) > 1
    assert [thing() for thing in kept] == [None] * len(kept)


def test_frames_are_made_once_for_all_but_never_shared_with_a_private_key():
    def at_stops(link):
        return Session().answer(Request("explorer", link, slider="kappa", stops=["0.1", "1"]))["frames"]

    first = at_stops({"seed": "31", "kappa": "0.2"})
    assert list(map(id, at_stops({"seed": "31", "kappa": "2"}))) == list(map(id, first))
    assert b'"language":"ru"' in at_stops({"seed": "31", "lang": "ru"})[0].text
    count = len(frames._made)
    assert b'"dialog":null' not in at_stops({"seed": "31", "dialog": "share"})[0].text
    assert len(frames._made) == count


def head_of(message):
    raw = zlib.decompress(message)
    return json.loads(raw[4 : 4 + int.from_bytes(raw[:4], "little")])


def filled(value, pieces):
    def in_place(part):
        return filled(pieces[part["$piece"]], pieces) if "$piece" in part else part

    return json.loads(json.dumps(value), object_hook=in_place)


def test_a_reply_leaves_out_what_the_player_holds_unless_it_missed_the_last():
    def reply(kappa, held):
        return encode({"sheet": Session().answer(Request("explorer", {"kappa": kappa}))["sheet"]}, "en", held=held)

    held = Held()
    first = reply("0.2", held)
    token = head_of(first)["token"]
    second = reply("1", held.confirmed(token))
    assert head_of(second)["follows"] == token
    assert len(second) < len(first) / 3
    assert not head_of(reply("2", held.confirmed(token)))["follows"]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    ("slider", "stops"), [("kappa", ["0", "0.1", "1"]), ("n", ["5", "40"]), ("slope", ["0.5", "2"])]
)
def test_a_frame_says_all_that_a_fresh_visit_to_its_link_does(language, slider, stops):
    def said(sheet):
        """All but the plots, whose numbers may differ by round-off, with each piece in its place."""
        head = head_of(encode({"sheet": sheet}, language))
        sheet = filled(head["message"], head["pieces"])["sheet"]
        return sheet | {"screen": sheet["screen"] | {"plots": len(sheet["screen"]["plots"])}}

    link = {"model": "5", "seed": "77", "lang": language}
    made = Session().answer(Request("explorer", link, slider=slider, stops=stops))["frames"]
    for stop, frame in zip(stops, made, strict=True):
        assert said(frame) == said(Session().answer(Request("explorer", link | {slider: stop}))["sheet"])
