"""The tour's last stops, which draw on no lesson: advice, history and further reading."""

from collections.abc import Iterable

from treeviz.lessons.tour.stop import Say, Stop, one_of
from treeviz.player import Blocks, Html, Link, Question, block, tag

ADVICE = [  # a reason to use a tree, and a reason not to
    ("People must be able to read the model", "Accuracy is all that counts: use many trees"),
    ("Numbers, categories and gaps are mixed", "The rows are images, sound or free text"),
    ("Thresholds and combinations matter", "The truth is a smooth slope"),
    ("New rows will resemble the old", "You must predict beyond the data"),
]
UNITS = "Features have all sorts of units", "The explanation must not shift with the sample"

HISTORY = [
    (
        "1963",
        "AID",
        "Morgan and Sonquist",
        "Automatic Interaction Detection: regression trees for surveys.",
    ),
    (
        "1984",
        "CART",
        "Breiman, Friedman, Olshen and Stone",
        "Two-way splits, Gini impurity and weakest-link pruning.",
    ),
    ("1986", "ID3", "Quinlan", "Information gain, with a branch for each category."),
    ("1993", "C4.5", "Quinlan", "ID3's heir: gain ratio, thresholds, gaps and pruning."),
]

READING = [
    (
        "Start here",
        "An Introduction to Statistical Learning",
        "James, Witten, Hastie and Tibshirani, 2013",
        "Its chapter on tree-based methods goes on to forests and boosting.",
    ),
    (
        "Go deeper",
        "The Elements of Statistical Learning",
        "Hastie, Tibshirani and Friedman, 2009",
        "The same ground, with the mathematics.",
    ),
    (
        "The source of CART",
        "Classification and Regression Trees",
        "Breiman, Friedman, Olshen and Stone, 1984",
        "The book behind the trees of this tour.",
    ),
    (
        "The source of ID3",
        "Induction of Decision Trees",
        "Quinlan, in the journal Machine Learning, 1986",
        "A readable paper, with the weather table.",
    ),
]


def when() -> Stop:
    def table(rows: Iterable[tuple[str, str]], last: str) -> Html:
        heads = (tag("th", head, scope="col") for head in ("Use a tree when", "Think twice when"))
        lines = (tag("tr", tag("td", pro), tag("td", con)) for pro, con in rows)
        return tag("table.sides", tag("tr", *heads), *lines, last)

    added = [tag("td.new", UNITS[0]), tag("td", UNITS[1])]
    blocks = [
        block(table(ADVICE, tag("tr", tag("td.open", "?"), added[1])), (0, 1)),
        block(table(ADVICE, tag("tr", *added)), (1, 2)),
    ]
    return Stop(
        "When to use a tree",
        None,
        '"advice" 1fr',
        Say(
            0,
            "One tree is easy to read, and seldom the most accurate model.",
            "One entry is missing. Suppose that you measure a feature in millimetres, "
            "not centimetres, and grow the tree again.",
        ),
        Question(
            "What becomes of its predictions?",
            ["They stay the same", "They lean more on that feature", "They lean less on it"],
            0,
        ),
        [
            Say(
                1,
                "They stay the same: only the thresholds are rewritten.",
                "A split depends on the order of the values, and a change of units keeps that. "
                "So a tree needs no scaling of its features.",
            )
        ],
        own={"advice": Blocks("", blocks)},
    )


def history() -> Stop:
    def timeline(told: str) -> Html:
        events = (_card(year, name, who, tag(told, what)) for year, name, who, what in HISTORY)
        return tag("div.cards.timeline", *events)

    blocks = [block(timeline("span.untold"), (0, 1)), block(timeline("span"), (1, 2))]
    return Stop(
        "A short history",
        None,
        '"history" 1fr',
        Say(
            0,
            "Trees grew up twice: in statistics, and in machine learning.",
            "Most trees of this tour asked yes-or-no questions, chose them by Gini impurity, "
            "and could be pruned at their weakest link.",
        ),
        one_of("Whose recipe is that?", [name for _, name, _, _ in HISTORY], "CART"),
        [
            Say(
                1,
                "CART's, which scikit-learn follows too.",
                "Today's random forests and boosted models are mostly made of CART's kind of tree. "
                "Our calculation by hand, with a branch for each category, was ID3's.",
            )
        ],
        own={"history": Blocks("Each at the year of its best-known account", blocks)},
    )


def reading() -> Stop:
    books = (_card(why, tag("cite", title), who, what) for why, title, who, what in READING)
    return Stop(
        "Further reading",
        None,
        '"books" 1fr',
        Say(
            0,
            "These will take you further.",
            "One last question before you go. A friend's tree gets every training row right.",
        ),
        Question(
            "How will it do on new rows?",
            ["Very well", "Very badly", "There is no telling yet"],
            2,
        ),
        [
            Say(
                0,
                "There is no telling until it meets rows that it has not seen.",
                "That ends the tour. To make it stick, work out some splits yourself: "
                "treeviz's Practice page checks each answer.",
            )
        ],
        own={"books": Blocks("", [block(tag("div.cards", *books))])},
        onward=Link("Go on to Practice", "/practice"),
    )


def _card(label: str, name: str, who: str, what: str) -> Html:
    return tag("div", tag("em", label), tag("strong", name), tag("small", who), what)
