"""One data set's fits and estimates, as far as they have been worked out."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from cachetools import LRUCache

from nedelko_core.edits import Sample
from nedelko_core.figures.scene import MARKED
from nedelko_core.fits import Fit
from nedelko_core.lazy import cached_property
from nedelko_core.methods import Method
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.pacing import checkpoint
from nedelko_core.tables import CodedTable
from nedelko_core.tables.estimates import CrossValidated
from nedelko_core.tables.fitting import KAPPAS, Rows, cross_validate, fit, fit_notice, needs_weighing, thinned, tuned
from nedelko_core.tables.inference import Inference, is_maximum_likelihood, logistic_inference
from nedelko_core.words import _, joined

from .learning import Learning

# In rows × features:
CURVE_CELLS = 30_000  # the curve over κ takes 5 × 11 fits, so it uses no more, or else CURVE_ROWS
FINE_CURVE_CELLS = 2500  # up to this, it has every stop of κ
CURVE_ROWS = 200


class Fitted(NamedTuple):
    fit: Fit  # its method has the tuned penalty, if any
    notice: str
    inference: Inference | None


class Analysis:
    """`seek_copies` is false for data whose rows are known to be different observations.

    With `tune`, the methods' own penalties are passed over.
    """

    def __init__(self, data: CodedTable, standardise: bool, tune: bool, seek_copies: bool) -> None:
        self.data = data
        self.standardise = standardise
        self.tune = tune
        self.seek_copies = seek_copies
        self.sample = Sample.plain(data.X, data.y)
        self.curve_kappas = SVM_KAPPA.stops if data.X.size <= FINE_CURVE_CELLS else KAPPAS
        self._fits: LRUCache[Method, Fitted] = LRUCache(256)
        self._estimates: LRUCache[Method, CrossValidated] = LRUCache(8)
        self._curves: LRUCache[Method, CrossValidated] = LRUCache(2)

    @cached_property
    def rows(self) -> Rows:
        return self.data.rows if self.seek_copies else Rows(self.data.X, self.data.y, self.data.gaps)

    @cached_property
    def learning(self) -> Learning:
        return Learning(self.rows)

    @cached_property
    def drawn(self) -> Sample:
        """Few enough rows that each can get its ring or its cross."""
        return self.sample.rows(thinned(self.data.y, MARKED))

    def has_fits(self, methods: Iterable[Method]) -> bool:
        return all(method in self._fits for method in methods)

    def fit_all(self, methods: Iterable[Method]) -> dict[Method, Fitted]:
        """Methods that differ only in their penalty are one path."""
        fits = {method: self._fits.get(method) for method in methods}
        paths: dict[Method, list[Method]] = {}
        for method in [method for method, known in fits.items() if known is None]:
            paths.setdefault(method.with_penalty(0), []).append(method)
        for unpenalised, path in paths.items():
            chosen = [tuned(unpenalised, self.rows, self.standardise)] * len(path) if self.tune else path
            (rules,) = fit([unpenalised], self.rows, self.standardise, [method.penalty for method in chosen])
            for index, method in enumerate(path):
                fitted = self._described(Fit.of(chosen[index], rules[index : index + 1], self.sample, None))
                fits[method] = self._fits[method] = fitted
        return {method: found for method, found in fits.items() if found}

    def _described(self, fit: Fit) -> Fitted:
        checkpoint()
        method, rule = fit.method, fit.rules[0]
        notice = fit_notice(method, rule, self.rows, self.data.positive, self.data.negative)
        if notice and needs_weighing(method, rule, self.rows):
            notice = joined([notice, _("Under Methods, try weighing the classes equally.")])
        return Fitted(fit, notice, logistic_inference(rule, self.data.X) if is_maximum_likelihood(method) else None)

    def fit_one(self, method: Method) -> None:
        self.fit_all([method])

    def known_estimate(self, method: Method) -> CrossValidated | None:
        """A curve over all the rows holds the estimate at each of its κ."""
        curve = None if self.tune else self.known_curve(method)
        if curve and len(curve.y) == len(self.data.y) and method.penalty in self.curve_kappas:
            return replace(curve, scores=curve.scores[self.curve_kappas.index(method.penalty)])
        return self._estimates.get(method)

    def estimate(self, method: Method) -> None:
        if not self.known_estimate(method):
            tune = [method] if self.tune else []
            (self._estimates[method],) = cross_validate([method], self.rows, self.standardise, tune=tune)

    def known_curve(self, method: Method) -> CrossValidated | None:
        """The estimates at each of `curve_kappas`."""
        return self._curves.get(method.with_penalty(0))

    def trace_curve(self, method: Method) -> None:
        if not self.known_curve(method):
            rows = self.rows.thinned(max(CURVE_ROWS, CURVE_CELLS // self.data.X.shape[1]))
            (curve,) = cross_validate([method], rows, self.standardise, self.curve_kappas)
            self._curves[method.with_penalty(0)] = curve
