"""A notebook's worth of app, which starts quickly and tells what its kernel is like."""

import os
import sys
from pathlib import Path

import anywidget
import ipywidgets
import traitlets


class Toy(anywidget.AnyWidget):
    _esm = """
    export default { render({ model, el }) {
      el.innerHTML = `<button>Count</button><output>0</output><div style="height: 200vh"></div>`;
      el.firstChild.onclick = () => model.send({});
      model.on("change:count", () => (el.children[1].textContent = model.get("count")));
    } };
    """
    count = traitlets.Int().tag(sync=True)
    size = traitlets.Int().tag(sync=True)
    facts = traitlets.Dict().tag(sync=True)


def answer(widget, content, buffers):
    if "complain" in content:
        print(content["complain"], file=sys.stderr, flush=True)
        raise ValueError(content["complain"])
    widget.count += 1
    widget.size = sum(len(buffer) for buffer in buffers)


names = ("COWSBULLS_WORK_SECONDS", "OPENBLAS_NUM_THREADS", "STARTUP_RAN", "IPYTHONDIR")
facts = {name: os.environ.get(name) for name in names}
if served := os.environ.get("COWSBULLS_SERVED_LIST"):
    facts["served"] = Path(served).read_text(encoding="utf-8")
toy = Toy(facts={**facts, "python": sys.executable, "pid": os.getpid()})
toy.on_msg(answer)
ipywidgets.VBox([toy])
