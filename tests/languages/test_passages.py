from capgauge.languages.passages import Difference, best_chain, widen


def test_windows_take_in_context_and_never_overlap():
    mismatches = [(1, 2, 1, 2), (4, 5, 4, 6), (8, 9, 9, 10)]
    assert list(widen(mismatches, 2, 10)) == [
        ((0, 7, 0, 8), mismatches[:2]),
        ((7, 10, 8, 11), mismatches[2:]),
    ]


def test_the_chain_leaves_the_fewest_edits():
    reference, hypothesis = ["21", "cats"], ["twenty", "one", "hats"]
    assert best_chain(reference, hypothesis, (0, 2, 0, 3), [(0, 1, 0, 1), (0, 1, 0, 2)]) == [
        Difference((0, 1, 0, 2), "spelling"),
        Difference((1, 2, 2, 3), "misheard"),
    ]


def test_a_respelling_that_saves_nothing_is_left_out():
    assert best_chain("xab", "aby", (0, 3, 0, 3), [(0, 1, 2, 3)]) == []


def test_a_long_chain_is_found_among_many_false_leads():
    size = 300
    same = [
        (i, i + 1, j, j + 1) for i in range(size) for j in range(max(0, i - 9), min(size, i + 9))
    ]
    chain = best_chain("a" * size, "b" * size, (0, size, 0, size), same)
    assert chain == [Difference((i, i + 1, i, i + 1), "spelling") for i in range(size)]
