import threading

from cowsbulls.ui.jobs import Jobs


def test_a_slot_runs_only_the_newest_of_the_jobs_that_waited():
    go, ran = threading.Event(), []
    jobs = Jobs(lambda: None)
    jobs.get("slot", 1, lambda: go.wait(30))
    for key in (2, 3):
        jobs.get("slot", key, lambda key=key: ran.append(key))
    go.set()
    jobs.wait()
    assert ran == [3]


def test_a_result_that_waits_to_be_shown_does_not_hold_up_the_next_job():
    go, showing, shown = threading.Event(), threading.Event(), threading.Event()
    jobs = Jobs(lambda: (showing.set(), shown.wait(60)))
    jobs.get("slot", 1, lambda: go.wait(30))
    go.set()
    assert showing.wait(30)
    assert jobs.get("slot", 2, lambda: "next", grace=30).value == "next"
    shown.set()
