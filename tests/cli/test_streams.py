"""The command among pipes, streams and signals, in one process and with workers."""

import json
import os
import signal
import stat
import subprocess
import sys
import time

import psutil
import pytest

from frameid import load
from frameid.annotation import dispatch
from frameid.annotation.workers import Workers, affordable
from frameid.cli.app import run
from frameid.corpora import batches
from frameid.corpora.reading import read_records
from frameid.corpora.writing import save
from frameid.records import Record

FRAMEID = [sys.executable, "-m", "frameid"]
LINES = [f"Buyer {number} sold the house." for number in range(120)]
EAGER = "import frameid.annotation.dispatch as d, frameid.cli.app as a; d.WORTH_WORKERS = 1; a.main()"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's streams and signals")


def frameid(*arguments):
    with pytest.raises(SystemExit) as end:
        run(list(map(str, arguments)))
    return end.value.code


@pytest.fixture(scope="module")
def workers():
    with Workers(2) as shared:
        yield shared


@pytest.fixture
def with_workers(monkeypatch, workers):
    """`annotate` uses the module's two workers for any input, in small batches. Gives their tasks."""

    class Lent:
        count, started, tasks = 2, False, []

        def __enter__(self):
            return self

        def __exit__(self, *error):
            pass

        def submit(self, *task):
            self.tasks.append(task)
            return workers.submit(*task)

    monkeypatch.setattr(dispatch, "Workers", lambda count: Lent() if count > 1 else Workers(1))
    monkeypatch.setattr(dispatch, "WORTH_WORKERS", 1)
    monkeypatch.setattr(batches, "CHARACTERS", 500)
    return Lent.tasks


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a.parquet", "a.xlsx", "a.xml", "a.conll", "a.txt"])
def test_workers_write_the_same_bytes(tmp_path, with_workers, name):
    rows = [{"id": n, "text": line} | ({"late": n} if n > 20 else {}) for n, line in enumerate(LINES[:30])]
    rows[3]["targets"] = [{"spans": [[8, 12]]}]
    (source := tmp_path / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    assert frameid("annotate", source, "--threads", 1, "-o", tmp_path / f"one{name}") == 0
    assert not with_workers
    assert frameid("annotate", source, "--threads", 2, "-o", tmp_path / name) == 0
    assert len(with_workers) > 2
    assert (tmp_path / name).read_bytes() == (tmp_path / f"one{name}").read_bytes()


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv", "a.parquet"])
def test_workers_share_one_long_text(tmp_path, with_workers, monkeypatch, name):
    monkeypatch.setattr(dispatch, "LONG_TEXT", 400)
    monkeypatch.setattr(dispatch, "CHARACTERS", 200)
    (source := tmp_path / "in.txt").write_text(f"He ran.\n{' '.join(LINES[:30])}\nHe left.\n")
    assert frameid("annotate", source, "--threads", 2, "-o", tmp_path / name) == 0
    assert len(with_workers) > 4
    assert list(read_records(tmp_path / name)) == list(load(threads=1).pipe(read_records(source)))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("format", ["jsonl", "csv"])
@pytest.mark.parametrize("bad", ['{"text": ', '{"text": "a", "targets": [{"spans": [[0, 9]]}]}'])
def test_all_before_a_bad_line_reach_standard_output(
    tmp_path, with_workers, capsysbinary, threads, format, bad
):
    lines = [*(json.dumps({"text": str(number)}) for number in range(120)), bad, '{"text": "after"}']
    (source := tmp_path / "in.jsonl").write_text("\n".join(lines))
    assert "in.jsonl, line 121" in frameid("annotate", source, "--format", format, "--threads", threads)
    (tmp_path / "out").write_bytes(capsysbinary.readouterr().out)
    assert [r.text for r in read_records(tmp_path / "out", format=format)] == list(map(str, range(120)))


def test_no_more_workers_start_than_a_container_allows(monkeypatch):
    limits = {"cpu.max": [250_000, 100_000], "memory.max": [4000]}
    monkeypatch.setattr("frameid.annotation.workers.cores", lambda: 64)
    monkeypatch.setattr(
        "frameid.annotation.workers._numbers", lambda path: list(limits[path.rpartition("/")[2]])
    )
    assert [affordable(size) for size in (100, 1300, 5000)] == [3, 2, 1]


def test_a_library_call_starts_no_process(tmp_path, monkeypatch):
    from frameid.annotation.job import Job
    from frameid.annotation.shards import tag_folder
    from frameid.corpora.sources import Source

    monkeypatch.setattr(dispatch, "WORTH_WORKERS", 1)
    monkeypatch.setattr(Workers, "submit", lambda *task: pytest.fail("a process was started"))
    (source := tmp_path / "in.txt").write_text("He ran.")
    assert tag_folder([Source(source)], tmp_path / "out", Job(threads=2))[0].records == 1


@pytest.mark.parametrize(
    ("arguments", "head", "lines"),
    [(["annotate"], b"", 1), (["convert", "-", "--column", "text", "--format", "csv"], b"text\n", 2)],
)
def test_a_line_on_an_open_pipe_is_answered_at_once(arguments, head, lines):
    with subprocess.Popen([*FRAMEID, *arguments], bufsize=0, **PIPES) as process:
        for text, count in ((head + b"She sold it.\n", lines), (b"He sold it.\n", 1)):
            process.stdin.write(text)
            assert text.splitlines()[-1] in [process.stdout.readline() for _ in range(count)][-1]
        process.stdin.close()
        assert (process.wait(), process.stderr.read()) == (0, b"")


@posix
@pytest.mark.parametrize("end", ["interrupt", "kill", "lose a worker"])
def test_workers_answer_an_open_pipe_and_end_with_the_command(end):
    # A shell's background job ignores Ctrl-C, and so would the command.
    heeding = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    command = [sys.executable, "-c", heeding + EAGER, "annotate", "--threads", "2"]
    with subprocess.Popen(command, bufsize=0, start_new_session=True, **PIPES) as process:
        process.stdin.write(b"She sold it.\n")
        assert b"sold" in process.stdout.readline()
        children = [c for c in psutil.Process(process.pid).children() if "spawn_main" in str(c.cmdline())]
        assert children
        if end == "interrupt":
            os.killpg(process.pid, signal.SIGINT)
        elif end == "kill":
            process.kill()
        else:
            children[0].kill()
            time.sleep(0.2)
            process.stdin.write(b"Again.\n")
        errors = process.stderr.read()
        assert process.wait() != 0
        assert b"Traceback" not in errors
        assert (b"A worker process was killed" in errors) == (end == "lose a worker")
        assert all(child.status() == psutil.STATUS_ZOMBIE for child in psutil.wait_procs(children, 1)[1])


@posix
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_a_stream_is_appended_to(tmp_path, name):
    (tmp_path / "link").symlink_to("/dev/stdout")
    (log := tmp_path / "log").write_text("old\n")
    with log.open("ab") as file:
        subprocess.run(
            [*FRAMEID, "convert", "-", "-o", tmp_path / name], input=b"new", stdout=file, check=True
        )
    assert log.read_text() == 'old\n{"text":"new"}\n'


@posix
@pytest.mark.parametrize(
    ("arguments", "closing"), [("convert -", "<&-"), ("convert -", ">&-"), ("--version", ">&-")]
)
def test_a_closed_stream_is_a_message(arguments, closing):
    script = f'exec "$0" -m frameid {arguments} {closing}'
    done = subprocess.run(["sh", "-c", script, sys.executable], input=b"a", capture_output=True)
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
    assert b"is closed" in done.stderr


@posix
def test_a_draft_has_its_outputs_mode_and_a_read_only_output_stays(tmp_path):
    (path := tmp_path / "a.jsonl").touch(0o600)

    def records():
        assert [stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()] == [0o600] * 2
        yield Record("a")

    save(records(), path)
    path.chmod(0o400)
    assert "a.jsonl is read-only" in frameid("annotate", "--text", "b", "-o", path)
    assert [record.text for file in tmp_path.iterdir() for record in read_records(file)] == ["a"]


def test_escape_codes_in_the_input_do_not_reach_the_terminal(tmp_path):
    (source := tmp_path / "a\x1b[2J.jsonl").write_text('{"text": "a", "lang": "\\u001b]0;x\\u0007"}\n')
    for arguments in ([source], [source, "--column", "none"], [source, "-o", source / "a.csv"]):
        message = frameid("annotate", *arguments)
        assert message.startswith("Error: ")
        assert not {"\x1b", "\x07"} & set(message)


@pytest.mark.parametrize("option", ["--column", "--lang", "-o"])
def test_a_repeated_option_is_refused(option):
    assert "is repeated" in frameid("annotate", "--text", "a", option, "Comment", option, "Region")


def test_the_options_for_roles_and_guesses_reach_the_tagger(tmp_path, capsysbinary):
    def targets(*arguments):
        assert frameid("annotate", *arguments) == 0
        return json.loads(capsysbinary.readouterr().out)["targets"]

    for name, word in (("a.csv", "zorp"), ("b.csv", "blick")):
        (tmp_path / name).write_text(f"frame,lu\nCommerce_buy,{word}.v\n")
    own = ["--lexicon", tmp_path / "a.csv", "--lexicon", tmp_path / "b.csv", "--listed-only", "--no-roles"]
    found = targets("--text", "She will zorp a house and blick a car.", *own)
    assert {"zorp.v", "blick.v"} <= {target["lu"] for target in found}
    assert not any(target.get("guessed") or target.get("elements") for target in found)
    assert targets("--text", "She bought a house.", "--min-score", 1) == []
    (tmp_path / "a.jsonl").write_text(
        '{"text": "He ran", "targets": [{"spans": [[3, 6]], "frame": "Giving"}]}'
    )
    assert targets(tmp_path / "a.jsonl", "--keep-frames")[0]["frame"] == "Giving"
