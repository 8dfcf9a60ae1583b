"""The page's state."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

from nedelko_core.figures.plot import View
from nedelko_core.formats.links import Switch
from nedelko_core.methods import METHODS, Method
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.parameters import Choice
from nedelko_core.tables import CodedTable
from nedelko_core.tables.fitting import balancing_cost
from nedelko_core.tables.new_rows import NewRows
from nedelko_core.tables.roles import Use
from nedelko_core.words import _

from ...ui import settings
from ...ui.controls import Button
from ...ui.form import Form
from .analysis import Analysis
from .columns import ColumnChoices
from .other_files import read_other_files
from .reading import Opened, offer_reading, open_source
from .released_links import BY_NAME, by_name
from .source import Problem

STANDARDISE = Switch(
    _("Standardise"), _("A penalty depends on the features' units. With this on, it sees each at unit deviation.")
)
TUNE = Switch(
    _("Tune the penalties"),
    _("Each method takes the penalty of least cross-validated error. For the estimates, each fold tunes its own."),
)
BALANCE = Switch(
    _("Weigh the classes equally"),
    _("Each row of the smaller class counts for more, so that no rule can gain by passing that class over."),
)
FOCUS = Choice(
    _("Band and errors of"), _("Whose margins to draw."), {key: METHODS[key].label for key in settings.PAPER_METHODS}
)
CHART = Choice(
    _("Charts"),
    _(
        "SVM's estimated error at each κ; each method's ROC curve and confusion matrix; or the learning curves, "
        "which show who wins at which N, on the table and on its normal twin."
    ),
    {"kappa": _("Error and κ"), "roc": _("ROC"), "learning": _("Who wins")},
)
LINK_TWIN = Button(_("Make links to the twin"))
PENALTY_KEYS = ("fisher_ridge", "logistic_kappa")


@dataclass(frozen=True)
class DataState:
    """As far as the table could be taken: to nothing, to a `problem`, or to an `analysis`."""

    opened: Opened | None = None
    problem: Problem | None = None
    uses: Mapping[str, Use] = field(default_factory=dict, compare=False)
    codes: Mapping[str, list[str]] = field(default_factory=dict, compare=False)  # as in ColumnChoices
    analysis: Analysis | None = None
    test: CodedTable | Problem | None = None
    new_rows: NewRows | Problem | None = None
    methods: tuple[Method, ...] = ()
    focus: str = "svm"
    chart: str = "kappa"
    view: View | None = None
    links_to_twin: bool = False

    @classmethod
    def read(cls, form: Form) -> Self:
        form.texts = by_name(form.texts)
        form.asked.add(BY_NAME)
        form.link[BY_NAME] = "1"
        opened = open_source(form)
        state, data = cls._of_table(form, opened)

        # The methods' keys are read even with nothing to fit, so that they wait for the next table.
        is_learning = form.value("chart", CHART, "kappa") == "learning"  # those curves have a procedure of their own
        has_procedure = data is not None and not is_learning
        standardise = form.control("standardise", STANDARDISE, True, show=has_procedure)
        with form.group(_("Methods")):
            tune = form.control("tune", TUNE, False, show=has_procedure) and not is_learning
            balance = form.control("balanced", BALANCE, False, show=has_procedure) and not is_learning
            focus = form.control("focus", FOCUS, "svm", show=has_procedure)
        methods = _read_methods(form, data, tune, balance, is_learning)
        chart = form.control("chart", CHART, "kappa", show=data is not None, place="top")
        state = replace(state, methods=methods, focus=focus, chart=chart)
        if opened and opened.is_own:
            offer_reading(form, opened, state.problem)
        if opened is None or data is None:
            return state

        analyse = partial(Analysis, data, standardise, tune, seek_copies=opened.is_own)
        analysis = opened.source.remembered("analysis", (data, standardise, tune), analyse)
        assert isinstance(analysis, Analysis)
        state = replace(state, analysis=analysis, view=form.view() if len(data.features) == 2 else None)
        if not opened.is_own:
            return replace(state, links_to_twin=True)
        asked = form.value("twin", Switch(), False, private=True)
        form.button("twin", LINK_TWIN, {"twin": "1"}, show=is_learning and not asked, place="inline")
        test, new_rows = read_other_files(form, opened, data)
        return replace(state, test=test, new_rows=new_rows, links_to_twin=asked)

    @classmethod
    def _of_table(cls, form: Form, opened: Opened | None) -> tuple[Self, CodedTable | None]:
        """The state as far as the choices about the columns take it, and the data if they can be fitted."""
        if opened is None:
            return cls(), None
        if isinstance(opened.table, Problem):
            return cls(opened, opened.table), None
        choices = ColumnChoices(form, opened, opened.table)
        uses, data = choices.read()
        if isinstance(data, Problem):
            return cls(opened, data, uses, choices.codes), None
        return cls(opened, None, uses, choices.codes), data


def _read_methods(
    form: Form, data: CodedTable | None, tune: bool, balance: bool, is_learning: bool
) -> tuple[Method, ...]:
    n = len(data.y) if data and not is_learning else math.inf  # C depends on N, which learning curves vary
    kappa = settings.kappa_control(form, SVM_KAPPA, 0.2, n, show=bool(data) and not tune, place="top")
    with form.group(_("Methods")):
        methods = settings.method_settings(
            form, settings.PAPER_METHODS if data else (), PENALTY_KEYS if tune else (), n=n
        )
    if data is None:
        return ()
    methods["svm"] = methods["svm"].with_penalty(kappa)
    cost = balancing_cost(data.y) if balance else 1.0
    return tuple(method.replace(cost=cost) for method in methods.values())
