from treeviz.lessons.menu import menu


def test_a_host_gets_only_its_own_pages_and_a_new_one_needs_no_group():
    assert menu(["grow", "split", "boost", "tour", "practice"]) == {
        "": ["tour", "grow"],
        "More lessons": ["split", "boost"],
        "Exercises": ["practice"],
    }


def test_a_group_with_no_pages_is_left_out():
    assert menu(["grow"]) == {"": ["grow"]}
