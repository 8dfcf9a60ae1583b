"""What the figures on the cards mean. A page shows the entries that its cards use."""

GLOSSARY = {
    "risk": "The chance of an error on a new point, worked out from the true distribution.",
    "least risk": "The Bayes risk. Where the classes overlap, even the best rule must err this often.",
    "over Bayes": "The risk less the Bayes risk: the part that a better rule could save.",
    "training error": "The share of this sample that the rule gets wrong.",
    "mean risk at this N": "The risk averaged over many samples of this size, ± its standard error.",
    "log-loss risk": "How good the rule's probabilities are: the mean of −ln P(true class). A coin toss has 0.693.",
    "w, w₀": "The rule predicts class +1 where f(x) = w·x + w₀ ≥ 0. A point's margin is M = y·f(x).",
    "angle of w": "The direction in which the line faces, counted anticlockwise from the x₁ axis.",
    "band width": "The distance between the dashed lines. For SVM they are f = ±1; for logistic regression, where "
    "the loss is 1; for Fisher they pass through the class means.",
    "half-width s": "The distance from the line to either edge of the band, 1/‖w‖.",
    "criterion": "What the method minimises: the mean loss, plus any penalty.",
    "estimated error": "By cross-validation: the share of errors on rows that were left out of the fit.",
    "one class for all": "The share of samples on which SVM predicts the same class for every point.",
    "lead": "The best rival's mean risk less this method's own, ± its 95% interval.",
}
