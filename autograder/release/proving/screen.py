"""Stand in for Jupyter's output area, and keep what a cell shows."""

from base64 import b64encode
from functools import partial
from io import BytesIO, StringIO
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure

from .outputs import Html, Output, Picture, Printed, Typeset


class Screen:
    """Unless it `keeps_pictures`, they are laid out and not painted, which is quicker."""

    def __init__(self, shell: InteractiveShell, *, keeps_pictures: bool) -> None:
        self.stdout = StringIO()
        self._outputs: list[Output] = []
        self._keeps_pictures = keeps_pictures
        hooks: Any = shell
        hooks.display_pub.publish = hooks.displayhook.write_format_data = self._display
        hooks.displayhook.write_output_prompt = lambda: None
        hooks.display_formatter.ipython_display_formatter.for_type_by_name(
            "ipywidgets.widgets.widget", "Widget", self._widget
        )
        plt.show = partial(self._show)  # pyplot sets attributes on it, which a method refuses

    def take(self) -> list[Output]:
        """At the end of a cell, when Jupyter too shows any figure that is still open."""
        self._show()
        self._add()
        outputs, self._outputs = self._outputs, []
        return outputs

    def _add(self, *outputs: Output) -> None:
        if text := self.stdout.getvalue():
            self._outputs.append(Printed(text))
            self.stdout.seek(0)
            self.stdout.truncate()
        self._outputs += outputs

    def _show(self, *args: Any, **kwargs: Any) -> None:
        for figure in map(plt.figure, plt.get_fignums()):
            if self._keeps_pictures:
                png = BytesIO()
                figure.savefig(png, format="png", bbox_inches="tight")
                self._add(Picture(b64encode(png.getvalue()).decode(), _title(figure)))
            else:
                figure.draw_without_rendering()  # bad mathematics in a label shows only now
        plt.close("all")

    def _display(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if png := data.get("image/png"):
            self._add(Picture(png if isinstance(png, str) else b64encode(png).decode()))
        elif text := data.get("text/markdown") or data.get("text/latex"):
            self._add(Typeset(text))
        elif html := data.get("text/html") or data.get("image/svg+xml"):
            self._add(Html(html))
        elif text := data.get("text/plain"):
            self._add(Printed(text))

    def _widget(self, widget: Any) -> None:
        """A page has no controls, so an explorer is shown as it opens."""
        if getattr(widget, "format", "") == "png":
            caption = Typeset("*The explorer as it opens. Its controls are in the notebook.*")
            self._add(Picture(b64encode(widget.value).decode(), "An explorer"), caption)
        for child in getattr(widget, "children", ()):
            self._widget(child)


def _title(figure: Figure) -> str:
    titles = [figure.get_suptitle(), *(ax.get_title() for ax in figure.axes)]
    return "; ".join(" ".join(title.split()) for title in titles if title)
