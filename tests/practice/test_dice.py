from collections import Counter

from treeviz.practice.dice import Dice


def test_a_seed_gives_the_draws_that_it_always_gave():
    dice = Dice("sheet", 7)
    drawn = [dice.roll(1, 1000), dice.pick("abcdef"), dice.shuffled(range(5)), dice.some("abcd", 2)]
    assert drawn == [560, "a", [3, 0, 4, 2, 1], ["a", "c"]]


def test_every_face_and_every_order_comes_up_about_as_often():
    dice = Dice(1)
    faces = Counter(dice.roll(1, 6) for _ in range(6000))
    orders = Counter(tuple(dice.shuffled("abc")) for _ in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in [*faces.values(), *orders.values()])
