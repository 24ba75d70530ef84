"""The requests that static/worker.js passes on. Each comes as JSON, and is answered in JSON."""

import json
from collections.abc import Callable
from typing import Any

from coursekit.errors import CourseError
from coursekit.site.in_page.loading import answers_in
from coursekit.site.in_page.worksheet import Worksheet


def responder(lesson: str, notebook: str) -> Callable[[str], str]:
    sheet = Worksheet(lesson, notebook)
    actions: dict[str, Callable[..., Any]] = {
        "check": sheet.check,
        "hints": sheet.hints,
        "solution": sheet.solution,
        "load": lambda text: answers_in(text, sheet),
    }

    def respond(request: str) -> str:
        action, *arguments = json.loads(request)
        try:
            return json.dumps({"value": actions[action](*arguments)})
        except CourseError as error:
            return json.dumps({"refusal": str(error)})

    return respond
