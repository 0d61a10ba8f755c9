"""The methods' names. Nothing heavy is imported here, as the command line lists them."""

METHODS = (
    "best",
    "piper-anskey",
    "piper-self",
    "piper-mil",
    "glacier-nb",
    "glacier-svm",
    "glacier-light",
)
BASELINES = ("baseline-autoslog", "baseline-nb", "baseline-class")
# These learn from relevant and irrelevant articles and semantic classes, not from answers.
WEAKLY_SUPERVISED = ("piper-self", "piper-mil", "baseline-class")
