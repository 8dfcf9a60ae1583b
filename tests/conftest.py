import json
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


class App:
    """A page under AppTest, with what it sent to the live plot."""

    def __init__(self, page="explorer", **link):
        self.test = AppTest.from_file(ROOT / "app.py", default_timeout=120)
        self.test.query_params.update({key: str(value) for key, value in link.items()})
        if page != "explorer":
            self.test.switch_page(f"pages/{page}.py")
        self.run()

    def run(self):
        for section in "More of the model", "Methods", "Show", "Noise":
            self.test.session_state[f"section:{section}"] = True
        self.test.run()
        assert not self.test.exception, self.test.exception[0].stack_trace
        return self

    def set(self, label, value):
        (widget,) = (widget for widget in self.widgets if widget.label == label)
        widget.set_value(value)
        return self.run()

    @property
    def widgets(self):
        kinds = "slider", "select_slider", "selectbox", "toggle", "button_group", "multiselect", "number_input"
        return [widget for kind in kinds for widget in self.test.get(kind)]

    @property
    def messages(self):
        payloads = filter(None, (element.proto.bytes for element in self.test.get("bidi_component")))
        return [json.loads(payload.split(b"\n")[1]) for payload in payloads]

    @property
    def cards(self):
        """As they stand on screen once all frames have come: by name, each a dictionary of its figures."""
        plot, *feeds = self.messages
        frames = {index: frame for message in (plot, *feeds) for index, frame in message["frames"].items()}
        rows = [*plot["cards"], *frames.get(str(plot["index"]), [[], []])[1]]
        return {name: {"value": value, "note": note, **dict(facts)} for name, _, value, _, facts, note, _ in rows}

    @property
    def link(self):
        return {key: value if isinstance(value, str) else value[0] for key, value in self.test.query_params.items()}

    @property
    def warnings(self):
        return [warning.value for warning in self.test.warning]


@pytest.fixture(autouse=True)
def restore_main_module(monkeypatch):
    """AppTest leaves its script as `__main__`, which a process spawned by a later test would run again."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture
def app():
    return App
