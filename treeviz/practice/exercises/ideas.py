"""Questions on the ideas. A link names one by its place in the list, so add new ones at the end."""

from dataclasses import dataclass

from treeviz.practice.dice import Dice
from treeviz.practice.exercises.answers import Choice, Choices
from treeviz.practice.exercises.exercise import Exercise


@dataclass(frozen=True)
class Idea:
    lesson: str  # a link to where it can be seen
    setting: str
    question: str
    hint: str
    replies: dict[str, str]  # to each choice; the first is the right one

    def draw(self, dice: Dice, criterion: str, twist: bool) -> Exercise:
        right, *others = self.replies
        labels = dice.shuffled(others)
        labels.insert(PLACES[IDEAS.index(self)], right)
        choices = [
            Choice(str(place), label, "" if label == right else self.replies[label])
            for place, label in enumerate(labels)
        ]
        answer = Choices(choices, str(labels.index(right)))
        why = self.replies[right]
        return Exercise(self.setting, self.question, answer, self.hint, why, lesson=self.lesson)


IDEAS = (
    Idea(
        "/limits?demo=units",
        "You change a feature from metres to millimetres, and grow the tree again.",
        "What happens to the tree?",
        "Which rows can a threshold put on each side, before and after?",
        {
            "Only that feature's thresholds change.": "A split depends on the order of the values, "
            "which a new unit keeps. The same rows go the same way, so trees need no scaling.",
            "It asks about that feature more often.": "A gain is worked out from the targets on "
            "each side. The size of the feature's numbers is no part of it.",
            "It grows deeper, to cover the wider range.": "There are as many gaps between the "
            "values as before, and so as many thresholds to try.",
            "Nothing changes, not even a threshold.": "A threshold is in its feature's unit: "
            "1.5 becomes 1,500.",
        },
    ),
    Idea(
        "/limits?demo=units",
        "You replace a positive feature by its logarithm, and grow the tree again.",
        "Which training rows end up in other leaves?",
        "If one value is below another, what of their logarithms?",
        {
            "None of them": "A logarithm keeps the order of the values, so the same divisions "
            "of the rows are on offer, with the same gains.",
            "Those with the largest values": "Those are squeezed together, but they stay in order, "
            "and a threshold still fits between any two that differ.",
            "Those with values below 1": "Their logarithms are negative, which is nothing special "
            "to a threshold.",
            "Those nearest to a threshold": "A threshold moves with the values, and stays between "
            "the same two training rows. Only a new row in that gap could change sides.",
        },
    ),
    Idea(
        "/limits?demo=diagonal",
        "Two classes fill a square, and its diagonal divides them.",
        "What boundary does a deep tree draw?",
        "How many features does one question ask about?",
        {
            "A staircase along the diagonal": "Each question is about one feature, so each cut is "
            "parallel to an axis. A slope takes many small steps.",
            "The diagonal itself": "That needs a question about both features at once.",
            "A smooth curve near the diagonal": "A tree's regions are boxes, which have corners.",
            "One upright line": "That is one split. It leaves both sides mixed, so a deep tree "
            "goes on.",
        },
    ),
    Idea(
        "/limits?demo=diagonal",
        "A row's class is “yes” just when x₁ is greater than x₂. Both take many values.",
        "Which new column makes one split enough?",
        "Write the rule with a single number on one side.",
        {
            "x₁ − x₂": "The class is “yes” just when x₁ − x₂ is above 0, which is one threshold.",
            "x₁ + x₂": "The rows (1, 3) and (3, 1) have the same sum, but different classes.",
            "x₁ × x₂": "The rows (2, 5) and (5, 2) have the same product, but different classes.",
            "x₁, scaled to lie from 0 to 1": "That is in the same order as x₁, so it offers the "
            "same splits.",
        },
    ),
    Idea(
        "/limits?demo=xor",
        "In XOR, two classes lie like the four squares of a tiny chessboard. Three splits would "
        "be perfect.",
        "Why does a greedy tree often need more?",
        "Cut the board down the middle. How mixed is each half?",
        {
            "The right first cut gains next to nothing.": "Each half is still an even mix. The "
            "cut pays only at the next level, and a greedy tree does not look ahead.",
            "Its cuts must be parallel to the axes.": "So are the three perfect cuts.",
            "It may ask about each feature only once.": "A tree may ask about a feature again "
            "and again.",
            "Gini is the wrong impurity for it.": "Entropy does no better: it too sees an even "
            "mix on both sides of the middle.",
        },
    ),
    Idea(
        "/split?data=xor",
        "A tree takes the split with the highest gain at each node, down to depth 3.",
        "What is certain?",
        "What does the algorithm compare, and what does it never try?",
        {
            "No other split has more gain at its root.": "Each split is the best for its own "
            "node. That is all that greed promises.",
            "No tree of depth 3 fits the rows better.": "A worse first split can open the way to "
            "much better second ones, as in XOR.",
            "No smaller tree fits the rows as well.": "The algorithm never compares whole trees, "
            "and it may waste splits.",
            "It beats depth 2 on new rows.": "The third level may fit only noise.",
        },
    ),
    Idea(
        "/limits?demo=row",
        "You remove one training row of hundreds, and grow the tree again.",
        "How much of the tree can change?",
        "Suppose that the two best splits at the root were nearly tied.",
        {
            "All of it, from the root down": "One row can tip a close contest at the root, and "
            "all below is then grown on other groups of rows. Trees have high variance.",
            "Only the leaf that held the row": "The row also counted in each split above its leaf.",
            "Only the nodes on that row's path": "If a split on the path changes, both of its "
            "branches get other rows.",
            "None of it, unless the row is an outlier": "Any row counts in the gains, and an "
            "ordinary one can settle a near tie.",
        },
    ),
    Idea(
        "/forest",
        "You grow 100 deep trees, each on its own bootstrap sample of the rows, and let them vote.",
        "Why does the vote usually beat one such tree?",
        "Do all the trees go wrong in the same places?",
        {
            "Their chance errors partly cancel.": "Each tree fits other accidents of its sample. "
            "The vote keeps what they share, which lowers the variance.",
            "Each tree corrects the one before it.": "That is boosting. These trees know nothing "
            "of each other.",
            "Together they see more rows than the table has.": "Every sample is drawn from the "
            "same rows, so nothing new comes in.",
            "No tree overfits its own sample.": "A deep tree usually does. The vote helps in "
            "spite of that.",
        },
    ),
    Idea(
        "/limits?demo=extrapolation",
        "A regression tree learnt prices that rose steadily from 2000 to 2020. Its only feature "
        "is the year.",
        "What does it predict for 2030?",
        "Send 2030 down the tree. Where does it end up?",
        {
            "The same as for 2020": "2030 is above every threshold, as 2020 is. It reaches the "
            "same leaf and gets the same mean, so a tree never carries a trend on.",
            "A higher price, in line with the trend": "A leaf holds one mean, and no slope.",
            "The mean of all the prices": "That is what the root would predict, but a row goes on "
            "to a leaf.",
            "Nothing, since no leaf covers 2030": "The outer leaves have no outer edge, so every "
            "year reaches a leaf.",
        },
    ),
    Idea(
        "/overfit",
        "A tree with no limit on its depth gets every training row right.",
        "What does that say about new rows?",
        "Could it have done the same if the labels were tosses of a coin?",
        {
            "Very little": "A full tree can fit any labels, even random ones, if no two rows have "
            "the same features. Only rows that it has not seen can tell how good it is.",
            "It will get nearly all of them right.": "It may have given each noisy row a leaf of "
            "its own, which is of no use for new rows.",
            "It will do no better than guessing.": "It may well have learnt a real pattern, along "
            "with any noise.",
            "It will beat any shallower tree on them.": "On noisy data a smaller tree often wins.",
        },
    ),
    Idea(
        "/overfit?spread=1",
        "You try 20 depths, keep the one with the best test score, and report that score.",
        "What should you expect of the score on fresh rows?",
        "Each test score is part skill and part luck. Which did you pick for?",
        {
            "It tends to be lower.": "The winner of 20 tries was probably lucky on those rows. "
            "Choose by cross-validation, and use the test rows once.",
            "It tends to be the same.": "That would hold if the test rows had played no part. "
            "But they chose the depth.",
            "It tends to be higher.": "Picking the highest score favours good luck, not bad.",
            "It tends to match the training score.": "That score is usually more flattering "
            "still, since the tree learnt from those rows.",
        },
    ),
    Idea(
        "/split?node=rn",
        "You split a node, and weight each branch's Gini by its share of the rows.",
        "Can the sum be higher than the node's own Gini?",
        "The curve of Gini is a dome. Where does a line between two of its points lie?",
        {
            "No, though one branch's Gini can be.": "Gini is concave, so the weighted sum is at "
            "most the node's own. A gain is never negative, even if one branch is more mixed.",
            "No, and neither branch's Gini can be.": "Split 9 yes and 1 no into 8 yes, and 1 of "
            "each. That branch has 0.5, and the node had 0.18.",
            "Yes, if the threshold is badly chosen.": "At worst both branches have the node's own "
            "mix of classes, and the gain is 0.",
            "Yes, if there are three classes or more.": "Gini's curve has the same dome shape "
            "for any number of classes.",
        },
    ),
    Idea(
        "/prune",
        "In cost-complexity pruning, you raise α.",
        "What happens to the pruned tree?",
        "The tree is chosen to make its cost + α × its leaves as small as can be.",
        {
            "It loses leaves, or stays as it is.": "α is the price of a leaf. As it rises, the "
            "branches that save least for each leaf go, until only the root is left.",
            "It gains leaves, or stays as it is.": "α is charged for each leaf, not paid for it.",
            "Its thresholds move to safer places.": "Pruning only removes splits. Those that "
            "remain are as they were.",
            "Its test score always rises.": "That often rises at first, but it falls when useful "
            "branches go.",
        },
    ),
    Idea(
        "/read?view=importance",
        "A feature has an importance of 0 in a tree.",
        "What can you conclude?",
        "Think of two columns that are copies of each other.",
        {
            "This tree gained nothing from it.": "Importance describes one tree, not the world. "
            "A useful feature gets 0 if a similar one always wins the split.",
            "It is unrelated to the target.": "A copy of the best feature is closely related to "
            "the target, yet it need never be asked about.",
            "No other tree would use it.": "On another sample of the rows it may win a close "
            "contest.",
            "Its values are too small to matter.": "The size of a feature's values plays no part "
            "in any gain.",
        },
    ),
    Idea(
        "/grow?data=sine&at=5",
        "A regression tree uses squared error. One leaf's training rows have the targets 1, 2 "
        "and 9.",
        "What does the leaf predict?",
        "Which one number has the least sum of squared distances from the three?",
        {
            "4": "A leaf predicts the mean of its targets, which makes their squared error least.",
            "2": "That is the median, which makes the absolute error least, not the squared.",
            "5": "That is halfway between the extremes, and takes no notice of the 2.",
            "The target of the nearest row": "A leaf gives one prediction to all that reach it.",
        },
    ),
    Idea(
        "/split",
        "In a node, a feature has the values 1, 2, 2, 5, 5 and 9.",
        "In how many ways can a threshold on it split the rows?",
        "Mark the values on a line. Where can a cut go?",
        {
            "3": "There is one for each gap between neighbouring values that differ, at 1.5, 3.5 "
            "and 7. So a tree can try them all.",
            "4": "There are 4 different values, but a cut above the last leaves a side empty.",
            "5": "That counts a gap between equal values, which no threshold can part.",
            "8": "Thresholds of 2, 3 and 4 all split these rows in the same way.",
        },
    ),
)

# Where each right choice stands. They are dealt, so that no place is worth guessing.
PLACES = Dice("practice", "places").shuffled(number % 4 for number in range(len(IDEAS)))
