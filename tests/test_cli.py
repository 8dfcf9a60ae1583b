import json
import signal
import subprocess
import sys

import pandas as pd
import pytest

import nedelko_core as nk
from nedelko_core.catalogue import MODELS
from nedelko_core.cli import main
from nedelko_core.cli.output import write_whole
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
    assert pd.read_csv(replicates).risk.mean() == pytest.approx(table.mean_risk.mean())


def test_every_model_and_method_survives_a_study_file():
    models = {key: model.replace(noise_sd=3) for key, (_, model) in MODELS.items()}
    study = nk.Study(models, {key: cls() for key, cls in METHODS.items()}, [5, 9], 12, 3)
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
        ("centre = [4, 0]", "centre = 4", "parts[2]: centre must be a pair"),
        ("repeats = 300", "repeat = 300", "unknown key 'repeat'"),
        ("n = [10, 30]", "n = 0", "n must"),
        ("format = 1", "format = 2", "format"),
        ("seed = 7", "seed = ", "line 4"),
    ],
)
def test_a_mistake_names_its_key(file, capsys, right, wrong, named):
    assert main(["study", file("s.toml", STUDY.replace(right, wrong))]) == 2
    assert named in capsys.readouterr().err


def test_the_table(capsys):
    assert main(["table", "--repeats", "3000"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines() if line[:1].isdigit()]
    assert [float(row[2]) for row in rows] == pytest.approx(
        [0.2352, 0.3142, 0.3809, 0.4359, 0.3689, 0.2198, 0.23], abs=0.004
    )


def test_an_output_never_replaces_the_input(file, capsys):
    path = file("s.toml", STUDY)
    assert main(["study", path, "--csv", path]) == 2
    assert "overwritten" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_harms_no_earlier_result(file, tmp_path, jobs):
    command = [
        sys.executable,
        "-m",
        "nedelko_core",
        "table",
        "--repeats=1000000",
        "--jobs",
        jobs,
        "--csv",
        file("t.csv", "earlier"),
    ]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        process.stderr.read(200)  # the progress bar has moved
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"t.csv": "earlier"}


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


def test_the_search_writes_a_distribution_file(tmp_path):
    path = tmp_path / "found.toml"
    assert main(["search", "svm", "--generations=1", "--repeats=20", "--confirm=200", "--output", str(path)]) == 0
    assert nk.read_distribution(path.read_bytes()).bayes_rule() is not None
