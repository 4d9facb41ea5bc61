"""Runs the code of the manual and of the package's page, and checks what its comments say it prints."""

import inspect
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from rosbags.rosbag2 import Writer
from rosbags.typesys import Stores, get_typestore

import moonnavkit as mnk

ROOT = Path(__file__).parents[3]


def record_a_bag(path):
    """The warehouse, as a map server would publish it."""
    store, grid = get_typestore(Stores.ROS2_JAZZY), mnk.Grid.load(ROOT / "maps/warehouse.yaml")

    def make(name, *members):
        return store.types[name.replace("/", "/msg/")](*members)

    time = make("builtin_interfaces/Time", 0, 0)
    place = make("geometry_msgs/Point", *grid.frame.origin, 0.0)
    origin = make("geometry_msgs/Pose", place, make("geometry_msgs/Quaternion", 0.0, 0.0, 0.0, 1.0))
    info = make("nav_msgs/MapMetaData", time, 0.05, *grid.shape[::-1], origin)
    cells = np.where(grid.weights, 0, 100).astype(np.int8).ravel()
    message = make("nav_msgs/OccupancyGrid", make("std_msgs/Header", time, "map"), info, cells)
    with Writer(path, version=9) as bag:
        topic = bag.add_connection("/map", message.__msgtype__, typestore=store)
        bag.write(topic, 0, store.serialize_cdr(message, message.__msgtype__))


@pytest.mark.parametrize("page", ["docs/python.md", "bindings/python/README.md"])
def test_every_snippet_prints_what_it_says(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "maps", tmp_path / "maps")
    record_a_bag(tmp_path / "patrol")
    monkeypatch.chdir(tmp_path)
    snippets = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert snippets
    names = {}
    for snippet in snippets:
        exec(snippet, names)
        promised = re.findall(r"print\(.*\)  # (.*)", snippet)
        assert capsys.readouterr().out.splitlines() == promised, snippet


def test_everything_public_has_a_docstring():
    items = [getattr(mnk, name) for name in mnk.__all__]
    for kind in (item for item in items.copy() if inspect.isclass(item)):
        items += [member for name, member in vars(kind).items() if not name.startswith("_")]
    documented = [item for item in items if callable(item) or inspect.isdatadescriptor(item)]
    assert len(documented) > 80
    assert [item for item in documented if not inspect.getdoc(item)] == []
