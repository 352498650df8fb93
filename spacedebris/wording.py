"""All that a player reads in either game, the tutorial or a replay. `App(wording=...)` replaces any of it."""

import re

# A telephone number with spaces in it, or digits joined by dashes. It keeps its order in right-to-left text.
GROUPED_NUMBER = re.compile(r"(?<!\d)[+0\u0660\u06f0][\d \-]{6,}\d|\d+(?:[-–]\d+)+")

GAME_WORDING = {
    "hud_score": "Score",
    "hud_shield": "Shield",
    "hud_wingman": "Wingman",
    "hud_boss": "Dreadnought",
    "wave": "Wave {number}",
    "boss_warning": "Dreadnought inbound",
    "extra_life": "Extra life",
    "shield_up": "Shield up",
    "get_ready": "Get ready",
    "your_wingman": "Your wingman fights on your side",
    "tip": "Shoot asteroids to send them into enemies.",
    "control_arrows": "Arrows",
    "key_space": "Space",
    "key_enter": "Enter",
    "key_escape": "Esc",
    "key_tab": "Tab",
    "key_dpad": "D-pad",
    "key_stick": "Stick",
    "key_start": "Start",
    "key_left_right": "Left / Right",
    "key_up_down": "Up / Down",
    "viewer_play": "Play",
    "viewer_skip": "Skip",
    "viewer_step": "Step",
    "viewer_speed": "Speed",
    "viewer_close": "Close",
    "control_move": "Move",
    "control_select": "Select",
    "control_fire": "Fire",
    "control_pause": "Pause",
    "control_end": "End game",
    "control_skip": "Skip",
    "paused": "Paused",
    "resume": "Resume",
    "won": "You survived",
    "lost": "Ship lost",
    "tutorial_move_title": "Fly",
    "tutorial_move": "Fly your ship into the ring.",
    "tutorial_fire_title": "Fire",
    "tutorial_fire": "Line up under the enemy and hold fire. It takes several hits.",
    "tutorial_chase_title": "Fire again",
    "tutorial_chase": "Your laser destroys enemies. Fly under this one and fire.",
    "tutorial_chase_back_title": "Once more",
    "tutorial_chase_back": "Now the one on the other side. Keep clear of it: a collision hurts you too.",
    "tutorial_energize_title": "Energize",
    "tutorial_energize": "Asteroids pass through ships until you shoot them. Shoot this one.",
    "tutorial_steer_title": "Steer",
    "tutorial_steer": "An asteroid flies away from the side you hit. Hit its left side to send it right.",
    "tutorial_steer_back_title": "Steer back",
    "tutorial_steer_back": "Now hit its right side. Keep clear afterwards: while it glows it hurts you too.",
    "tutorial_collect_title": "Collect",
    "tutorial_collect": "Fly into power-ups for shield and lives. Don't shoot them, or they break.",
    "tutorial_good": "Good",
    "tutorial_done_title": "Ready",
    "tutorial_done": "Stay alive until the clock runs out.",
}

DOTS_WORDING = {
    "dots_title": "Dot\nMaster",
    "dots_up": "Up",
    "dots_down": "Down",
    "dots_left": "Left",
    "dots_right": "Right",
    "dots_anticlockwise": "Turn left",
    "dots_clockwise": "Turn right",
    "dots_mirror": "Mirror",
    "dots_add": "Add",
    "dots_remove": "Remove",
    "dots_hints": "Hints",
    "dots_skip": "New goal",
    "dots_leave": "Leave",
    "dots_choose": "Choose",
    "dots_press": "Press",
    "dots_goal": "Goal",
    "dots_solved": "Solved",
    "dots_puzzle": "Puzzle",
    "dots_moves": "Your moves",
    "dots_fewest": "Fewest moves",
    "dots_rules_title": "How to play",
    "dots_rules": "Make the big board match the goal.\n"
    "Dots that slide off one edge come back at the other.\n"
    "Add and Remove work on the centre.",
    "dots_foreseen": "The game foresaw {foreseen} of your {moves} moves.",
    "dots_foreseen_one": "The game foresaw {foreseen} of your 1 move.",
    "dots_perfect": "Perfect",
    "dots_solved_in": "Solved in {moves} moves",
    "dots_hint": "Hint: try {action}",
}


def filled(text: str, **values: object) -> str:
    """`text` with each {name} replaced. Other braces in a researcher's text stay as they are."""
    for name, value in values.items():
        text = text.replace(f"{{{name}}}", str(value))
    return text
