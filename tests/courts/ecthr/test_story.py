from decidendi.courts.ecthr.story import story_length

STORY = [
    "The applicant was arrested.",
    "He appealed.",
    "On 3 May 2004 the Supreme Court dismissed the appeal.",
]
LAW = ["Section 4 of the Police Act allows an arrest.", "A warrant is needed.", "Article 9 gives a remedy."]


def test_the_story_ends_at_the_heading_of_the_law():
    assert story_length([*STORY, "He left.", "II. RELEVANT DOMESTIC LAW", *LAW]) == 4


def test_without_a_heading_the_wording_tells():
    assert story_length([*STORY, *LAW]) == story_length(STORY) == 3


def test_law_in_the_middle_is_part_of_the_story():
    law = ["Section 4 of the Harbour Act provides:", "An applicant for a berth shall pay a fee."]
    story = ["The applicant was born in 1970.", *law, "The applicant lost his appeal.", "He was released."]
    assert story_length(story) == story_length([*story, *law]) == len(story)
