"""Real commands and a real server, ended by SIGKILL. benchmarks/kills.py tries every step."""

import json
import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from safety.graphs import ENTITIES, RESULTS, example
from safety.trials import GROWING, JOBS, Point, Victims, prepare_jobs, trial, wait_until

from coburst import Coburst
from coburst import server as local

NAMING = ("stream", "targetStream", "name", "source", "target")


@pytest.fixture(scope="module")
def victims(server):
    with closing(Victims()) as victims:
        yield victims


@pytest.fixture(scope="module")
def jobs(request, victims, tmp_path_factory):
    growing = any(item.get_closest_marker("slow") for item in request.session.items)
    return prepare_jobs(victims, tmp_path_factory.mktemp("stories"), growing)


def named(names):
    return [pytest.param(name, marks=[pytest.mark.slow] * (name in GROWING)) for name in names]


@pytest.mark.parametrize("name", [name for name in JOBS if name not in GROWING])
def test_a_command_killed_half_way_or_near_its_end_leaves_whole_results(victims, jobs, name):
    commits = jobs[name].commits
    points = {commits // 2, max(commits - 2, 0)}
    assert sum(trial(victims, jobs[name], Point("commit", number)) for number in sorted(points))


@pytest.mark.slow
@pytest.mark.parametrize("name", JOBS)
def test_a_killed_command_leaves_whole_results_and_can_be_run_again(victims, jobs, name):
    # Just before each commit, the graph is in another state and the most work is lost.
    kills = 0
    while trial(victims, jobs[name], Point("commit", kills)):
        kills += 1
    assert kills


@pytest.mark.parametrize("name", RESULTS)
def test_those_jobs_replace_earlier_results_with_others(jobs, name):
    before, after = (graph.results(*RESULTS[name]) for graph in (jobs[name].before, jobs[name].after))
    assert before and after and before != after


@pytest.mark.parametrize("name", named(["load", "load volumes", "load a day"]))
def test_a_load_leaves_the_last_results_in_place(jobs, name):
    for kinds in (*RESULTS.values(), ENTITIES):
        assert jobs[name].after.results(*kinds) == jobs[name].before.results(*kinds)


def test_no_job_touches_the_users_own_data_under_the_same_labels(jobs):
    own = jobs["first load"].before.content(ours=False)
    assert own
    for job in jobs.values():
        assert job.after.content(ours=False) == own


def test_a_drop_removes_all_of_one_stream_and_no_node_of_another(jobs):
    before, after = jobs["drop"].before, jobs["drop"].after

    def nodes(graph, stream):
        ours = [node for _, labels, node in graph.nodes if "Coburst" in labels]
        return {node["key"] for node in ours if stream in map(node.get, NAMING)}

    assert nodes(before, "en") and not nodes(after, "en")
    assert nodes(after, "zh") == nodes(before, "zh") - nodes(before, "en")
    assert not any(after.results(*kinds) for kinds in (*RESULTS.values(), ENTITIES))
    assert before.results(*ENTITIES) and not any(
        "Entity" in labels for _, labels, _ in after.nodes if "Coburst" in labels
    )


@pytest.mark.slow
def test_a_killed_server_leaves_whole_results(victims, jobs):
    assert trial(victims, jobs["load"], Point("commit", jobs["load"].commits - 1), kill_server=True)


@pytest.mark.slow
def test_follow_outlives_its_server(database, tmp_path):
    def arrive(number):
        (tmp_path / "in" / f"{number}.jsonl").write_text(json.dumps(example("en")[number]))
        wait_until(lambda: errors.read_text().count("1 stories added") == number + 1, 180)

    (tmp_path / "in").mkdir()
    config, errors = tmp_path / "follow.toml", tmp_path / "errors"
    config.write_text("interval = '1s'\n[streams.en]\nfolders = 'in'\nlanguage = 'en'")
    with errors.open("w") as file:
        follower = subprocess.Popen([sys.executable, "-m", "coburst", "follow", config], stderr=file)
    try:
        arrive(0)
        os.kill(local.status().pid, signal.SIGKILL)
        arrive(1)
    finally:
        follower.kill()
        follower.wait()
    assert "Trying again" in errors.read_text()
    assert "Traceback" not in errors.read_text()
    with Coburst() as coburst:
        assert coburst.streams()[0].stories == 2
