"""The terms that lessons use, each explained once."""

import re

GLOSSARY = {
    "leaf": "An end of the tree. It gives one prediction for all the rows that reach it.",
    "root": "The top of the tree, where every row starts.",
    "node": "A place in the tree: a question or a leaf.",
    "split": "A yes-or-no question about one feature that divides a leaf's rows in two.",
    "feature": "A column that the tree may ask about.",
    "threshold": "The number in a question. A row at or below it answers yes.",
    "depth": "The number of questions between the root and the furthest leaf.",
    "impurity": "How mixed a node's targets are. It is 0 when they are all the same.",
    "Gini": "An impurity: the chance that two rows drawn from the node differ in class.",
    "entropy": "An impurity: the bits needed, on average, to name a row's class.",
    "squared error": "The impurity of numbers: their mean squared distance from their mean.",
    "misclassification": "The share of a node's rows that are not of its majority class.",
    "decrease": "A node's impurity minus the average of its two sides', weighted by their rows.",
    "gain": "A split's decrease in impurity, times its node's share of all rows.",
    "greedy": "Taking the best split now, without looking ahead to the splits that it allows.",
    "accuracy": "The share of rows whose class is predicted correctly.",
    "R²": "The share of variance explained: 1 is perfect, 0 is no better than the mean.",
    "training": "Training rows are those that the tree learns from.",
    "test": "Test rows are hidden from the tree as it learns, to show how it does on new rows.",
    "baseline": "The score of always predicting the training rows' majority class, or their mean.",
    "overfitting": "Learning the accidents of the training rows, which do not hold for new rows.",
    "confusion matrix": "A count of rows by their actual class and their predicted class.",
    "cross-validation": "Train on four fifths of the training rows, score on the rest, five ways.",
    "standard error": "How much a mean score would vary by chance, judged from the five folds.",
    "pruning": "Cutting a grown tree back, the branch that earns least for each leaf first.",
    "alpha": "α, the price of a leaf. A branch goes when it saves no more than its leaves' price.",
    "cost": "A leaf's impurity, or its misclassification, times its share of all rows.",
    "importance": "A feature's share of all the gain in the tree.",
    "bootstrap": "A sample as large as the training set, drawn from it with repeats.",
    "logistic regression": "A model that divides classes by a straight line.",
}


def terms_in(text: str) -> dict[str, str]:
    """The part of the glossary that a text needs."""
    words = set(re.findall(r"[\w²-]+", text := text.lower().replace("leaves", "leaf")))
    return {
        term: meaning
        for term, meaning in GLOSSARY.items()
        if (term.lower() in text if " " in term else {term.lower(), f"{term}s"} & words)
    }
