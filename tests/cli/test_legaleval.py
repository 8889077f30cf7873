from pathlib import Path


def test_a_submission_answers_a_case_that_would_be_withheld(run):
    Path("short.txt").write_text("The appellant was dismissed from service.")
    assert "withheld" in run("predict", "short.txt", "--model=india", "--format=jsonl").out
    result = run("predict", "short.txt", "appeal.txt", "--model=india", "--format=legaleval")
    assert result.status == 0
    assert [line.partition(",")[0] for line in result.out.splitlines()] == ["uid", "short", "appeal"]
