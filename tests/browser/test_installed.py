import subprocess
import sys
import zipfile

from benchmarks import harness


def test_a_wheel_serves_the_app_from_anywhere(visit, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=harness.ROOT, check=True
    )
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    elsewhere.mkdir()
    launch = f"import sys; sys.path.insert(0, {str(site)!r}); from nedelko_app.cli import main; main()"
    with harness.serve([sys.executable, "-c", launch], elsewhere) as server:
        tab = visit("outlier?lang=ru", url=server.url)
        assert tab.risk() == "0,4206"
