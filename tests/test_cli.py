import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pandas as pd
import psutil
import pytest

import nedelko_core as nk
from nedelko_app.cli import main
from nedelko_app.cli.output import write_whole
from nedelko_core.catalogue import MODELS
from nedelko_core.methods import METHODS

# Format 1, as released. It must go on giving these numbers.
STUDY = """format = 1
n = [10, 30]
repeats = 300
seed = 7

[models.noisy]
model = 2
noise_weight = 0.25

[[models."=own".parts]]
weight = 2
shape = "ellipse"
axes = [2, 1]
labels = "posterior"
w = [1, 1]

[[models."=own".parts]]
shape = "point"
centre = [4, 0]
labels = "coin"

[methods.fisher]
method = "fisher"
threshold = "midpoint"

[methods.svm]
method = "svm"
kappa = 0.2
"""
STUDY_MEANS = [0.4196419, 0.4293708, 0.3629535, 0.397689, 0.4646055, 0.4768339, 0.4437257, 0.4714658]
MAP = """repeats = 200
models.many.model = "many"
methods."=fisher".method = "fisher"
methods.svm.method = "svm"

[map]
dimensions = [3, 30]
svm.kappa = [0.1, 10]
"""
# A shell ignores Ctrl-C for what it runs in the background, and a child would inherit that.
INTERRUPTIBLE = (
    "import signal, runpy; signal.signal(signal.SIGINT, signal.default_int_handler); runpy.run_module('nedelko_app')"
)


@contextmanager
def long_run(*options):
    """`nedelko table` in a process of its own, once it is under way."""
    command = [sys.executable, "-c", INTERRUPTIBLE, "table", "--repeats=1000000", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            shown = b""
            while not re.search(rb"<\d", shown) and process.poll() is None:  # the bar gives the time that is left
                shown += process.stderr.read1()
            yield process
        finally:
            process.kill()


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return str(tmp_path / name)

    return write


def test_a_study_file(file, tmp_path):
    summary, replicates = tmp_path / "summary.csv", tmp_path / "all.csv"
    saved_on_windows = STUDY.replace("\n", "\r\n").encode("utf-8-sig")
    assert (
        main(["study", file("s.toml", saved_on_windows), "--csv", str(summary), "--replicates", str(replicates)]) == 0
    )
    table = pd.read_csv(summary)
    assert table.mean_risk.tolist() == pytest.approx(STUDY_MEANS, abs=1e-6)
    assert set(zip(table.seed, table.version, strict=True)) == {(7, nk.__version__)}
    assert set(table.model) == {"noisy", "'=own"}
    for path in summary, replicates:
        assert path.read_bytes().count("\N{BYTE ORDER MARK}".encode()) == 1
        first = pd.read_csv(path).iloc[0]
        assert "noise_weight=0.25" in first.model_settings
        assert "midpoint" in first.method_settings
        assert first.bayes_risk == pytest.approx(0.75 * 0.21459765 + 0.25 / 2)
    assert pd.read_csv(replicates).risk.mean() == pytest.approx(table.mean_risk.mean())


def test_a_study_of_a_table_beside_its_file(tmp_path, capsys):
    rows = "".join(f"{x},{x * x % 7},{'ab'[x % 3 == 0]}\n" for x in range(40))
    (tmp_path / "rows.csv").write_text(f"u,v,kind\n{rows}1,,a\n")
    text = 'n = 20\nrepeats = 5\nmodels.real = {data = "rows.csv", features = ["u", "v"]}\nmethods.svm.method = "svm"'
    (tmp_path / "study.toml").write_text(text)
    assert main(["study", str(tmp_path / "study.toml"), "--latex", str(tmp_path / "table.tex")]) == 0
    assert "rows.csv: 1 row" in capsys.readouterr().err
    with pytest.warns(UserWarning, match="1 row"):
        results = nk.read_study(text, tmp_path).run()
    assert (tmp_path / "table.tex").read_text(encoding="utf-8") == results.to_latex()


def test_every_model_and_method_survives_a_study_file():
    models = {key: model.replace(noise_sd=3) for key, (_, model) in MODELS.items()}
    study = nk.Study(
        models, {key: cls() for key, cls in METHODS.items()}, [5, 9, float("inf")], 12, 3, score="cost", cost=3
    )
    assert nk.read_study(nk.write_study(study)) == study


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("kappa = 0.2", "kapa = 0.2", "methods.svm: unknown key 'kapa'"),
        ("kappa = 0.2", "kappa = -1", "methods.svm: kappa must"),
        ("kappa = 0.2", 'kappa = "0.2"', "methods.svm: kappa must be a number"),
        ('method = "svm"', 'method = "os.system"', "methods.svm: method is 'os.system'"),
        ("model = 2", "model = 8", "models.noisy: model is 8"),
        ("model = 2", "", "models.noisy: model is missing"),
        ("centre = [4, 0]", "centre = 4", "parts[2]: centre must be"),
        ("repeats = 300", "repeat = 300", "unknown key 'repeat'"),
        ("n = [10, 30]", "n = 0", "n must"),
        ("format = 1", "format = 2", "format"),
        ("format = 1", 'format = "1"', "format must be a number"),
        ("seed = 7", "seed = ", "line 4"),
        ("seed = 7", "seed =\N{NO-BREAK SPACE}7", r"'seed =\xa07'"),
        (STUDY, "", "the file has no models"),
        ("seed = 7", 'score = "gini"', "score must be one of"),
        ("seed = 7", "map.n = [3, 4]", "map: a map is of one model"),
        ("kappa = 0.2", "kappa = " + "9" * 400, "methods.svm: kappa must be a finite number"),
        ("kappa = 0.2", "kappa = " + "9" * 9000, "not valid TOML"),
        ("format = 1", "format" + ".a" * 200_000 + " = 1", "nested"),
        ("kappa = 0.2", "kappa" + ".'a, b'" * 100 + " = 1", "nested"),
        ("seed = 7", "seed = " + "[" * 5000 + "]" * 5000, "nested"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_names_its_key(file, capsys, right, wrong, named):
    assert main(["study", file("s.toml", STUDY.replace(right, wrong))]) == 2
    assert named in capsys.readouterr().err


def test_the_table(capsys):
    assert main(["table", "--repeats", "20", "--seed", "3"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines() if line[:1].isdigit()]
    models = {number: nk.paper_model(number) for number in range(1, 8)}
    means = nk.study(models, {"": nk.Fisher()}, n=30, repeats=20, seed=3).summary().mean_risk
    assert [float(row[2]) for row in rows] == pytest.approx(list(means), abs=5.1e-5)


def test_an_output_never_replaces_the_input(file, capsys):
    path = file("s.toml", STUDY)
    assert main(["study", path, "--csv", path]) == 2
    assert "overwritten" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_ctrl_c_harms_no_earlier_result(file, tmp_path):
    with long_run("--jobs", "2", "--csv", file("t.csv", "earlier")) as process:
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"t.csv": "earlier"}


def test_a_killed_worker_is_told_in_a_line():
    with long_run("--jobs", "2") as process:
        children = psutil.Process(process.pid).children()
        next(child for child in children if "resource_tracker" not in " ".join(child.cmdline())).kill()
        errors = process.communicate(timeout=60)[1].decode()
    assert process.returncode == 2
    assert "nedelko: a worker process was killed" in errors
    assert "Traceback" not in errors


def test_a_lost_scheduler_is_told_in_a_line():
    cluster = "from distributed import LocalCluster as C; c = C(n_workers=1, threads_per_worker=1, processes=False, "
    cluster += (
        "protocol='tcp', host='127.0.0.1', dashboard_address=None); print(c.scheduler_address, flush=True); input()"
    )
    with subprocess.Popen([sys.executable, "-c", cluster], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as scheduler:
        try:
            with long_run("--scheduler", scheduler.stdout.readline().decode().strip()) as process:
                scheduler.kill()
                errors = process.communicate(timeout=60)[1].decode()
        finally:
            scheduler.kill()
    assert process.returncode == 2
    assert "has gone" in errors
    assert "Traceback" not in errors


def test_a_study_too_large_for_memory_is_told_in_a_line(monkeypatch, capsys):
    def refuse(*_, **__):
        raise MemoryError

    monkeypatch.setattr(nk.Results, "__init__", refuse)
    assert main(["table"]) == 2
    assert "too little memory" in capsys.readouterr().err


def test_redirected_output_is_utf8_whatever_the_code_page():
    done = subprocess.run(
        [sys.executable, "-m", "nedelko_app", "table", "--repeats=2"],
        env=os.environ | {"PYTHONIOENCODING": "cp1251"},
        capture_output=True,
        check=True,
    )
    assert "SVM κ=0.2" in done.stdout.decode("utf-8")


def test_a_search_can_be_read_back_from_its_file_or_from_redirected_output(tmp_path, capsys):
    command = ["search", "svm", "--family=normals", "--generations=1", "--repeats=4", "--confirm=4"]
    assert main(command) == 0
    printed = capsys.readouterr().out
    assert main([*command, "--output", str(tmp_path / "found.toml")]) == 0
    found = nk.read_distribution((tmp_path / "found.toml").read_bytes())
    assert found.bayes_rule() is not None
    for encoding in "utf-8", "utf-8-sig", "utf-16":  # the last is what PowerShell 5.1's > writes
        assert nk.read_distribution(printed.encode(encoding)) == found


@pytest.mark.parametrize("name", ["no/such/folder.csv", "s.toml/in_a_file.csv", "x" * 300 + ".csv", "."])
def test_an_output_that_cannot_be_written_is_found_before_the_run(file, tmp_path, monkeypatch, capsys, name):
    monkeypatch.setattr(nk.Study, "run", lambda *_: pytest.fail("it ran"))
    assert main(["study", file("s.toml", STUDY), "--csv", str(tmp_path / name)]) == 2
    assert "cannot write" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
def test_overwriting_keeps_the_mode(tmp_path):
    path = tmp_path / "private.csv"
    path.touch(0o600)
    write_whole(path, ["new"])
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_map_in_a_study_file(file, tmp_path, capsys):
    path = file("m.toml", MAP)
    assert main(["study", path, "--csv", str(tmp_path / "map.csv")]) == 0
    assert "=fisher 0." in capsys.readouterr().out
    table = pd.read_csv(tmp_path / "map.csv").set_index(["dimensions", "svm.kappa"])
    assert table.winner[3, 10] == "'=fisher"
    assert table.winner[30, 0.1] == "svm"
    assert "dimensions=30" in table.model_settings[30, 10]
    plan = nk.read_study(MAP)
    assert nk.read_study(nk.write_study(plan)) == plan
    assert main(["study", path, "--replicates", str(tmp_path / "all.csv")]) == 2


def test_an_interrupted_write_leaves_nothing(tmp_path):
    def pieces():
        yield "half"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_whole(tmp_path / "t.csv", pieces())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [[], ["--standardise"]])
def test_fitting_a_file_as_a_spreadsheet_saves_it(file, capsys, options):
    path = file("d.csv", "x1;x2;class\n0,5;7;a\n1,5;7;a\n;7;b\n3,5;7;b\n4,5;7;b\n")
    assert main(["fit", path, "--json", *options]) == 0
    out, err = capsys.readouterr()
    for key in "fisher", "logistic", "svm":
        fit = json.loads(out)[key]
        assert (-fit["w0"] / fit["w"][0], fit["w"][1]) == pytest.approx((2.5, 0))
    assert "1 row left out" in err
    assert "constant column, with no effect on the fit: x2" in err
    assert main(["fit", path]) == 0
    assert "predicts b, and otherwise a" in capsys.readouterr().out
