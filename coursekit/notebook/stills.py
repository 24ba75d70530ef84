"""Opening and saving notebooks in JupyterLab with a still in the place of each widget.

A widget lives in its kernel, and a notebook holds only its id. JupyterLab prefers that id to the
picture or question stored beside it, so once the kernel has gone it would show only an error.
"""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"


def leave_stills(notebook: dict[str, Any]) -> None:
    """Remove the id of each widget whose state is not stored, and any output that this empties."""
    stored = notebook.get("metadata", {}).get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    for cell in notebook.get("cells", ()):
        for output in list(cell.get("outputs", ())):
            view = output.get("data", {}).get(WIDGET_VIEW)
            if view is not None and view.get("model_id") not in stored:
                del output["data"][WIDGET_VIEW]
                if not output["data"]:
                    cell["outputs"].remove(output)


class Contents(AsyncLargeFileManager):
    """Jupyter's usual manager of files. `coursekit start` names it to the server."""

    async def get(self, *args: Any, **kwargs: Any) -> Any:
        return _with_stills(await super().get(*args, **kwargs))

    async def save(self, model: Any, path: str = "") -> Any:
        return await super().save(_with_stills(model), path)


def _with_stills(model: dict[str, Any]) -> dict[str, Any]:
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        leave_stills(model["content"])
    return model
