"""The terms that lessons use, each explained once."""

import re
from collections.abc import Collection
from functools import cache

from treeviz.figures.arithmetic import FORMULAS
from treeviz.player import Html, join, tag, typeset

GLOSSARY = {
    "leaf": "An end of the tree. It gives one prediction for all the rows that reach it.",
    "root": "The top of the tree, where every row starts.",
    "node": "A place in the tree: a question or a leaf.",
    "split": "A question about one feature that divides a node's rows into branches: "
    "yes and no, or one for each value.",
    "candidate": "A split that a node could make. The one that scores best is taken.",
    "feature": "A column that the tree may ask about.",
    "threshold": "The number in a question. A row at or below it answers yes.",
    "depth": "The number of questions between the root and the furthest leaf.",
    "stump": "A tree of depth 1, which asks a single question.",
    "impurity": "How mixed a node's targets are. It is 0 when they are all the same.",
    "Gini": "An impurity: the chance that two rows, drawn with repeats, differ in class.",
    "entropy": "An impurity: the bits needed, on average, to name a row's class.",
    "misclassification": "An impurity: the share of a node's rows outside its majority class.",
    "squared error": "The impurity of numbers: their mean squared distance from their mean.",
    "variance": "Of numbers, their squared error. Of a model, how much its predictions change "
    "from one sample of training rows to another: deep trees have much.",
    "bias": "The error that a model makes whatever its training rows, because it is too simple "
    "for the pattern: a stump has much.",
    "gain": "A node's impurity, less the impurity of its branches weighted by their rows.",
    "information gain": "The gain when the impurity is entropy. It is measured in bits.",
    "weighted gain": "A split's gain times its node's share of all rows. "
    "It decides which leaf is split next, and adds up to importance.",
    "split information": "The entropy of the branches' sizes. Many small branches make it large.",
    "gain ratio": "A score that holds back splits into many small branches.",
    "importance": "A feature's share of all the weighted gain in the tree.",
    "greedy": "Taking the best split now, without looking ahead to the splits that it allows.",
    "accuracy": "The share of rows whose class is predicted correctly.",
    "R²": "The share of variance explained: 1 is perfect, 0 is no better than the mean.",
    "training": "Training rows are those that the tree learns from.",
    "validation": "Validation rows are held back from learning, and used to compare trees, "
    "such as those of each depth. That keeps the test rows for one last, honest score.",
    "test": "Test rows are hidden from the tree as it learns, to show how it does on new rows.",
    "baseline": "The score of always predicting the training rows' majority class, or their mean.",
    "overfitting": "Learning the accidents of the training rows, which do not hold for new rows.",
    "confusion matrix": "A count of rows by their actual class and their predicted class.",
    "cross-validation": "Train on four fifths of the training rows, score on the rest, five ways.",
    "standard error": "How much a mean score would vary by chance, judged from the five folds.",
    "pre-pruning": "Stopping growth early, by a limit on depth, on leaves or on a leaf's rows.",
    "post-pruning": "Growing the whole tree first, and then cutting it back.",
    "pruning": "Cutting a grown tree back, the branch that earns least for each leaf first.",
    "alpha": "α, the price of a leaf. A branch goes when it saves no more than its leaves' price.",
    "cost": "A leaf's impurity, or its misclassification, times its share of all rows.",
    "bootstrap": "A sample as large as the training set, drawn from it with repeats.",
    "bagging": "Growing many trees, each on its own bootstrap sample, and taking their vote or "
    "their mean. It lowers variance, and leaves bias about as it was.",
    "out-of-bag": "Rows that a tree's bootstrap sample left out, about 37% of them. Judging each "
    "row by just the trees that left it out scores a forest with no test rows.",
    "random forest": "Bagging in which each node chooses among a few features, drawn at random. "
    "Its trees agree less, so more of their mistakes can be outvoted.",
    "boosting": "Adding up many small trees, each fitted to the residuals of the sum before it.",
    "residual": "What a prediction misses: the actual value less the predicted one. For a class, "
    "it is 1 or 0, as the row is of that class or not, less the predicted probability.",
    "learning rate": "The share of each tree's correction that boosting adds. A lower rate needs "
    "more trees, and overfits later.",
    "Newton's step": "What a boosted leaf adds to the log odds of a class: its mean residual, "
    "divided by its rows' mean of p(1 − p). With K > 2 classes it adds (K − 1)/K of that.",
    "RMSE": "The root mean squared error: a typical size of the residuals, in the target's units.",
    "log loss": "An error for probabilities. It is 0 when each row's own class is given all the "
    "probability, and large when a model is sure and wrong. Here a row counts for 36 at most.",
    "logistic regression": "A model that divides classes by a straight line.",
    "ID3": "Quinlan's algorithm of 1986: a branch for each value, chosen by information gain.",
    "CART": "Breiman, Friedman, Olshen and Stone's algorithm of 1984: yes-or-no splits by Gini "
    "or squared error, then pruning by alpha.",
    "C4.5": "Quinlan's successor to ID3, of 1993. It adds the gain ratio, thresholds, "
    "missing values and pruning.",
}

_SHARES = "pₖ is the share of the node's rows that are of class k."
_EXAMPLE = "For 3 yes and 1 no, the impurity is"
_TARGETS = "The node has n rows, and yᵢ is the target of row i."
_BRANCHES = "Branch j has nⱼ of the node's n rows"
EQUATIONS = {  # a term's formula, and what its symbols stand for
    "Gini": (FORMULAS["gini"], f"{_SHARES} {_EXAMPLE} 1 − (3/4)² − (1/4)² = 0.375."),
    "entropy": (
        FORMULAS["entropy"],
        f"{_SHARES} {_EXAMPLE} −(3/4) log₂(3/4) − (1/4) log₂(1/4) = 0.811.",
    ),
    "misclassification": (FORMULAS["misclassification"], _SHARES),
    "squared error": (FORMULAS["squared_error"], _TARGETS),
    "variance": (FORMULAS["squared_error"], _TARGETS),
    "gain": ("I − Σ nⱼ/n Iⱼ", f"I is the node's impurity. {_BRANCHES}, and impurity Iⱼ."),
    "information gain": ("H − Σ nⱼ/n Hⱼ", f"H is the node's entropy. {_BRANCHES}, and entropy Hⱼ."),
    "weighted gain": ("n/N × gain", "The node has n of the tree's N rows."),
    "split information": ("−Σ nⱼ/n log₂ nⱼ/n", f"{_BRANCHES}."),
    "gain ratio": ("gain/split information", ""),
    "importance": (
        "1/W Σ nₜ/N × gainₜ",
        "The sum is over the nodes t that ask about the feature, each with nₜ of the N rows. "
        "W is the same sum over all the tree's splits.",
    ),
    "log loss": (
        "−1/n Σ log pᵢ",
        "Row i of the n rows is given probability pᵢ for its own class. "
        "The logarithm is the natural one.",
    ),
    "pruning": (
        "R(T) + α|T|",
        "It keeps the tree T for which this is least. R(T) is the cost of all its leaves, "
        "|T| is their number, and α is the price of a leaf.",
    ),
}


def terms_in(text: str) -> dict[str, str]:
    """The part of the glossary that a text needs."""
    text = text.lower().replace("leaves", "leaf")
    return {
        term: meaning
        for term, meaning in GLOSSARY.items()
        if term.lower() in text and re.search(rf"(?<![\w-]){re.escape(term.lower())}s?\b", text)
    }


def glossary(first: Collection[str]) -> Html:
    """Every entry, with a lesson's own terms ahead of the others."""
    parts = {"In this lesson": first, "More words": [t for t in GLOSSARY if t not in first]}
    return join(
        *(join(tag("h2", h), tag("dl", *map(entry, terms))) for h, terms in parts.items() if terms)
    )


@cache
def entry(term: str) -> Html:
    formula, symbols = EQUATIONS.get(term, ("", ""))
    equation = tag("p", typeset(formula), " ", tag("small", symbols)) if formula else ""
    return join(tag("dt", term), tag("dd", GLOSSARY[term], equation))
