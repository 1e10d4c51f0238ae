import json
from subprocess import PIPE, Popen

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from games.engine.errors import Refused
from games.referee import judge
from tests.hearts.test_referee import MOON
from tests.poker.test_referee import HAND, SHOWDOWN
from tests.server import MANAGE, environment, run

RECORD = {
    "game": "rps",
    "options": {"wins": 2},
    "players": [
        {"name": "Zoë", "choices": ["Rock", " rock "]},
        {"name": "Bob", "choices": ["Scissors", "SCISSORS"]},
    ],
}
LINE = json.dumps(RECORD, ensure_ascii=False)
VERDICT = {"winner": "Zoë", "forfeit": False, "score": [2, 0]}


def verdicts(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def judge_file(tmp_path, capsys):
    """Runs the command in this process. Gives its answers and its exit status."""

    def judge_file(content):
        (tmp_path / "records").write_bytes(content)
        status = 0
        try:
            call_command("referee", str(tmp_path / "records"))
        except SystemExit as ending:
            status = ending.code
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()], status

    return judge_file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_judged_however_it_was_saved(judge_file, encoding):
    assert judge_file(f"{LINE}\r\n\r\n{LINE}".encode(encoding)) == ([VERDICT, VERDICT], 0)


def test_judging_a_file_touches_no_data(tmp_path):
    (tmp_path / "records").write_bytes(LINE.encode())
    result = run("referee", str(tmp_path / "records"), data=tmp_path / "data")
    assert (verdicts(result), result.returncode) == ([VERDICT], 0)
    assert not (tmp_path / "data").exists()


def test_a_bad_record_gets_an_error_and_the_run_goes_on(tmp_path):
    lines = [b"{", LINE.encode("latin-1"), b'{"game": "chess"}', b"[1]", LINE.encode()]
    result = run("referee", data=tmp_path, stdin=b"\n".join(lines))
    *errors, last = verdicts(result)
    causes = ["not JSON", "isn't UTF-8", "not 'chess'", "must be a JSON object"]
    for number, (error, cause) in enumerate(zip(errors, causes, strict=True), 1):
        assert cause in error["error"]
        assert error["line"] == number
    assert (last, result.returncode, result.stderr) == (VERDICT, 1, b"")


def test_a_missing_file_gets_one_line(tmp_path):
    result = run("referee", "missing.jsonl", data=tmp_path)
    assert result.returncode == 2
    assert result.stderr == b"CommandError: Can't read missing.jsonl: No such file or directory.\n"


def test_the_player_who_stops_forfeits_even_when_ahead():
    players = [{"name": "Ann", "choices": ["Rock"]}, {"name": "Bob", "choices": ["Scissors"] * 2}]
    verdict = judge({"game": "rps", "players": players})
    assert verdict == {"winner": "Bob", "forfeit": True, "score": (1, 0)}


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=5,
)


def damaged(draw, value):
    if isinstance(value, dict | list) and value and draw(st.integers(0, 3)):
        key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
        value = value.copy()
        value[key] = damaged(draw, value[key])
        return value
    return draw(JSON)


@pytest.mark.parametrize("record", [RECORD, MOON, SHOWDOWN, HAND])
@given(data=st.data())
def test_a_damaged_record_is_judged_or_refused_with_a_sentence(record, data):
    try:
        answer = json.dumps(judge(damaged(data.draw, record)))
    except Refused as refusal:
        answer = str(refusal)
    assert answer.endswith((".", "}"))


def test_hostile_lines_are_refused_one_by_one(judge_file):
    lines = {
        "[" * 100_000 + "]" * 100_000: "nested too deeply",
        '{"game": 1%s}' % ("0" * 5000): "too many digits",
        '{"game": "rps\\u0000"}': "NUL character",
        LINE.replace("Bob", "B" * 300_000): "256 KB",
        LINE.replace("Bob", "B" * 3_000_000): "256 KB",
        " " * 3_000_000 + LINE: "256 KB",
    }
    (*errors, last), _ = judge_file("\n".join([*lines, LINE]).encode())
    for error, cause in zip(errors, lines.values(), strict=True):
        assert cause in error["error"]
    assert last == VERDICT


def test_json_that_is_not_one_record_a_line_gets_one_error_that_says_so(judge_file):
    tricky = {**RECORD, "note": 'a "}]" in a string'}
    pieces = [
        json.dumps(tricky, indent=2),
        json.dumps([RECORD, RECORD]),
        json.dumps([RECORD, RECORD], indent=2),
        f"[\n{LINE},\n{LINE}\n]",
        '{"game": "rps",',
    ]
    text = "".join(f"{piece}\n{LINE}\n" for piece in pieces)
    answers, _ = judge_file(text.encode())
    assert answers[1::2] == [VERDICT] * len(pieces)
    assert ["one to a line" in each["error"] for each in answers[::2]] == [True] * len(pieces)


def test_each_line_is_answered_before_the_next_is_read(tmp_path):
    pipes = {"stdin": PIPE, "stdout": PIPE, "encoding": "utf-8"}
    with Popen([*MANAGE, "referee"], env=environment(tmp_path), **pipes) as referee:
        for line, key in [(LINE, "winner"), ("{", "error"), (LINE, "winner")]:
            print(line, file=referee.stdin, flush=True)
            assert key in json.loads(referee.stdout.readline())


@pytest.mark.parametrize("record", [RECORD, MOON, HAND])
def test_a_whole_number_may_be_written_with_a_decimal_point(record):
    assert judge(json.loads(json.dumps(record), parse_int=float)) == judge(record)


def test_half_a_chip_is_refused():
    with pytest.raises(Refused, match="whole number"):
        judge({**HAND, "stacks": [stack + 0.5 for stack in HAND["stacks"]]})
