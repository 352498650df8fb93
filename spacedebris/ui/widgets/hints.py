"""Which keys do what, for the line of hints on a screen."""

from spacedebris.scene.hints import ship_hints
from spacedebris.ui.app import App
from spacedebris.ui.input.controls import key_name


def menu_hints(app: App, back: str | None = "Back") -> list[tuple[str, str]]:
    """The usual hints, for the device that was used last."""
    words = app.wording
    move, select, leave = (
        (words["key_dpad"], "A", "B")
        if app.controls.device == "gamepad"
        else (words["control_arrows"], words["key_enter"], words["key_escape"])
    )
    return [
        (move, words["control_move"]),
        (select, words["control_select"]),
        *([(leave, back)] if back else []),
    ]


def play_hints(app: App, escape: str = "control_pause") -> list[tuple[str, str]]:
    """The ship's controls as they are bound now. `escape` names the wording for what Escape and Start do."""
    keys = {action: [key_name(key) for key in bound] for action, bound in app.settings.keys}
    return list(ship_hints(app.wording, app.controls.device, keys, escape))
