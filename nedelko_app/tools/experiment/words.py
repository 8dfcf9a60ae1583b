"""What the experiment says about its tables and plots."""

from nedelko_core.words import _

from ...ui.blocks import Group, prose

SCORES = {
    "error": _("A rule's *risk* is its chance of an error on a new point. Less is better."),
    "cost": _(
        "A rule's *cost* is what a new point costs on average, when a false alarm (a −1 that is called +1) costs 1, "
        "and a miss (a +1 that is called −1) costs as set. Less is better."
    ),
    "auc": _(
        "A rule's *AUC* is the chance that it ranks a point of class +1 above a point of class −1. More is better."
    ),
    "log_loss": _(
        "A rule's *log-loss* is the mean of −ln of the probability that it gives the true class. Less is better."
    ),
}
TABLE = _("Each entry is a mean over the samples, ± its standard error. **Bold** leads every rival at 95% confidence.")
TABLE_AT_INFINITY = _(
    "At N = ∞ each method is fitted once, to the distribution itself, so nothing is left to chance. "
    "**Bold** leads every rival."
)
PRINTED = _("In brackets is the paper's own value, with ≠ where the two are over three standard errors apart.")
DIFFERENCES = _("The plot has each method's difference from the first.")
WHISKERS = _("Its bars are 95% confidence intervals.")
SECOND_PLOT = _("The second plot has each method's difference from the first, on the same samples.")
SPREAD = _(
    "One sample can be lucky or not. Each histogram shows how a method's result varies from sample to sample. "
    "The dot is the median, and the bar holds the middle 90% of the samples."
)
BANDS = _("Each curve is a mean over the samples, and its band is a 95% confidence interval.")
LIMITS = _(
    "Thin lines are the same methods at N = ∞, so the gap from a curve to its thin line is the effect of having only "
    "N points."
)
GAP_TO_BAYES = _(
    "A gap to Bayes that is left at N = ∞ can come from the method's criterion, from its penalty, or from the form of "
    "its boundary: a straight line cannot follow a curve."
)
MAP = _("A cell has its winner's colour and symbol. Point at a cell, or tap it, for its figures.")
OPEN_A_CELL = _("A click, or a second tap, opens it.")
BACK_TO_MAP = _("*Map* leads back to the map that you came from.")
ESTIMATES = _(
    "With real data the truth is unknown, and must be estimated from the sample. The *training error* scores the rule "
    "on the very points that it was fitted to. *Cross-validation* leaves out each fold in turn, fits the rest, and "
    "scores on that fold. The *bias* is the mean of the estimate less the truth, and the *spread* is the standard "
    "deviation of that difference."
)
OTHER_TEST = _("The methods learn from the model, but they and Bayes are scored on its test distribution.")
TWIN = _("As on your table, each sample of the twin is standardised before it is fitted.")
TWIN_IN_LINK = _("This page's link holds the shares, means and covariances of your classes.")
TWIN_IN_TAB = _("The twin is too large for a link, so it lasts until this tab is reloaded. The study file keeps it.")
MAP_ERROR_RATE = _(
    "A cell gets more samples only while its contest is open. Even so, the chance that it names a wrong winner is at "
    "most 5%. That is for each cell, so a whole map may hold a wrong one."
)
DEFINITIONS = (
    _(
        "**The paper** is V. M. Nedel'ko's comparison of linear classifiers (2016). Its table has models 1 "
        "to 7 at N = 30."
    ),
    _(
        "A **model** is a known distribution of points and their classes, +1 and −1. A **sample** is N points "
        "drawn from it. A **method** turns a sample into a **rule**, which predicts a point's class. All "
        "methods get the same samples."
    ),
    _(
        "**Bayes** is the best rule of all, which knows the distribution. **κ** is the weight of the penalty "
        "that keeps SVM's weights small. **Noise** is a share of stray points, scattered widely."
    ),
    _(
        "A **standard error** is about how far a mean would move if it were taken over other samples. A "
        "**95% confidence interval** holds the true mean in 19 runs of 20. A method's **lead** is by how much "
        "it is better than its best rival."
    ),
    _(
        "A fit is **constant** if it gives every point one class; **separable** if a line parts the sample's "
        "classes, so that the weights grow without end; **singular** if a covariance has no inverse; "
        "**unconverged** if its solver could not make sure of the optimum; and **failed** if it ended in an "
        "error."
    ),
)
GLOSSARY = Group([prose(text) for text in DEFINITIONS], "fold", _("What the words mean"), given=True)
