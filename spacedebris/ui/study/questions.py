"""A question, or a questionnaire's table of items, as a form. `visit.answers` says what each accepts."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeVar

from spacedebris.scene import theme
from spacedebris.study.protocol.steps import Ask, Form, Question, Questionnaire
from spacedebris.study.visit.answers import LONGEST_TEXT, Answer, Replies, Reply, parse_typed, refusal
from spacedebris.ui.app import App
from spacedebris.ui.forms.choices import option_rows
from spacedebris.ui.forms.rows import WIDTH, Paragraph, Response, Row
from spacedebris.ui.forms.scales import Labels, Scale, Track
from spacedebris.ui.forms.screen import FormScreen
from spacedebris.ui.forms.typed import Typed
from spacedebris.ui.widgets.text_box import TextBox
from spacedebris.wording import filled

LONGEST_NUMBER = 18

Value = TypeVar("Value")


class QuestionScreen(FormScreen):
    """Nothing is chosen beforehand, except what is in `earlier`. It was `shown_for` some seconds before."""

    def __init__(
        self, app: App, step: Form, earlier: Replies, may_go_back: bool, progress: float, shown_for: float = 0
    ) -> None:
        self.app, self._earlier, self._began = app, earlier, app.time - shown_for
        self._responses: dict[str, tuple[Response[Any], Callable[[Any], Answer]]] = {}
        words = app.wording
        title = filled(words["question_title"], number=step.number, count=step.count) * (step.count > 1)
        rows = list(self._question(step.question) if isinstance(step, Ask) else self._table(step))
        buttons = [words["back"]] * may_go_back + [words["next"]]
        is_table = isinstance(step, Questionnaire)
        super().__init__(app, title, rows, buttons, progress, onward=len(buttons) - 1, must_read=is_table)

    @property
    def went_back(self) -> bool:
        return self.result < len(self.buttons) - 1

    def replies(self) -> Replies:
        """An answer's time is that of its last change. An item that was passed over has the page's time."""
        replies = {}
        for name, (response, answer_of) in self._responses.items():
            if response.changed_at is None and name in self._earlier:
                replies[name] = self._earlier[name]
            else:
                moment = self.app.time if response.changed_at is None else response.changed_at
                replies[name] = Reply(answer_of(response.value), round((moment - self._began) * 1000))
        return replies

    def draft(self) -> tuple[Replies, float]:
        """The `earlier` and `shown_for` with which to show this page again."""
        answered = {name: reply for name, reply in self.replies().items() if reply.value is not None}
        return answered, self.app.time - self._began

    def _question(self, question: Question) -> Iterator[Row]:
        app, given = self.app, self._given(question)
        brief = app.canvas.paragraph_height(question.text, WIDTH - 48, theme.LARGE) < 130
        yield Paragraph(app.canvas, question.text, theme.LARGE if brief else theme.BODY, centered=brief)
        yield from self._advice(_advice_for(question), question.optional)
        if question.type == "scale":
            track = Track.alone(question.points, question.slider)
            yield Scale(app, track, self._point_of(question))
            yield Labels(app.canvas, track, _labels_of(question), pinned=False)
        elif question.options:
            chosen = given if isinstance(given, tuple) else () if given is None else (str(given),)
            response = self._response(question, chosen, partial(_choice_of, question))
            yield from option_rows(app, question.options, response, question.several)
        else:
            typed = self._response(
                question, "" if given is None else str(given), partial(parse_typed, question)
            )
            if question.type == "number":
                yield Typed(
                    TextBox(app, 280, 1, LONGEST_NUMBER, typed.value), typed, partial(_counted, question)
                )
            else:
                yield Typed(TextBox(app, WIDTH - 48, 6, LONGEST_TEXT, typed.value), typed)
        yield Row(8)

    def _table(self, step: Questionnaire) -> Iterator[Row]:
        app, first = self.app, step.questions[0]
        if step.text:
            yield Paragraph(app.canvas, step.text, centered=len(step.text) < 160)
        yield from self._advice("choose_each", all(question.optional for question in step.questions))
        track = Track.in_table(first.points, first.slider)
        yield Labels(app.canvas, track, _labels_of(first), pinned=True)
        for question in step.questions:
            yield Scale(app, track, self._point_of(question), question.text)

    def _advice(self, key: str, optional: bool) -> Iterator[Row]:
        line = " ".join(self.app.wording[each] for each in [key] + ["may_skip"] * optional)
        yield Paragraph(self.app.canvas, line, theme.SMALL, theme.MUTED, centered=True)
        yield Row(10)

    def _given(self, question: Question) -> Answer:
        return self._earlier.get(question.id, Reply()).value

    def _point_of(self, question: Question) -> Response[int | None]:
        given = self._given(question)
        point: int | None = given if isinstance(given, int) else None
        return self._response(question, point, lambda value: value)

    def _response(
        self, question: Question, value: Value, answer_of: Callable[[Value], Answer]
    ) -> Response[Value]:
        app = self.app
        response = Response(
            value, lambda: app.time, lambda each: refusal(question, answer_of(each), app.wording)
        )
        self._responses[question.id] = response, answer_of
        return response


def _advice_for(question: Question) -> str:
    if question.type in ("text", "number"):
        return "type_answer" if question.type == "text" else "type_number"
    return "choose_several" if question.several else "choose_on_line" if question.slider else "choose_one"


def _labels_of(question: Question) -> dict[int, str]:
    labels = question.point_labels
    # A slider has no numbered buttons, so its ends say what they are.
    return {point: f"{point}\n{label}" for point, label in labels.items()} if question.slider else labels


def _choice_of(question: Question, chosen: tuple[str, ...]) -> Answer:
    return (chosen if question.several else chosen[0]) if chosen else None


def _counted(question: Question, text: str, way: int) -> str:
    number = parse_typed(question, text)
    return str(number + way if isinstance(number, int | float) else question.lowest or 0)
