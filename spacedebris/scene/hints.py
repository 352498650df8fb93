"""What the line of hints says during each game. The host says what is printed on the keys."""

from collections.abc import Mapping, Sequence

from spacedebris.scene.widgets import Hints


def ship_hints(
    words: Mapping[str, str], device: str, keys: Mapping[str, Sequence[str]], escape: str
) -> Hints:
    """`keys` has the names of each action's keys. `escape` names the wording for what Escape and Start do."""
    if device == "gamepad":
        move, fire, leave = words["key_stick"], "A", words["key_start"]
    else:
        sets = map(" ".join, zip(keys["up"], keys["left"], keys["down"], keys["right"], strict=True))
        move = " / ".join(sets).replace("Up Left Down Right", words["control_arrows"])
        fire = " / ".join(keys["fire"]).replace("Space", words["key_space"])
        leave = (f"{keys['pause'][0]} / " if escape == "control_pause" else "") + words["key_escape"]
    hints = [(move, "control_move"), (fire, "control_fire"), (leave, escape)]
    return [(key, words[meaning]) for key, meaning in hints]


def dots_hints(words: Mapping[str, str], device: str, keys: Mapping[str, str]) -> Hints:
    """`keys` has the name of each button's key."""
    if device == "gamepad":
        hints = [
            (words["key_dpad"], "dots_choose"),
            ("A", "dots_press"),
            (words["key_start"], "control_pause"),
        ]
    else:
        hints = [(words["control_arrows"], "control_move")]
        hints += [(keys[name], f"dots_{name}") for name in ("hints", "skip") if name in keys]
        hints += [(words["key_escape"], "control_pause")]
    return [(key, words[meaning]) for key, meaning in hints]
