"""Every field that a study stores about a participant, in words for an ethics application."""

from collections.abc import Iterator

from spacedebris.recording import Header
from spacedebris.study.protocol.schedule import plan
from spacedebris.study.protocol.schema import Protocol
from spacedebris.study.protocol.steps import WHEN
from spacedebris.study.store.records import Consent, Rating, StoredEntry

# The listings walk the real fields, so one that is added without a meaning here fails the tests.
_RECORDS = {
    "format": "the version of the file format",
    "time": "date and time (UTC)",
    "station": "a short code for this copy of the study; not the computer's name",
    "visit": "a random code for the visit",
    "participant": "the id that the researcher typed",
    "bot": "the bot's style for a pilot; empty for a person",
    "order": "the order of the conditions",
    "version": "the version of SpaceDebris",
    "digest": "a fingerprint of the protocol",
    "protocol": "all that study.toml set",
    "schedule": "the group and every step, with the consent text that was agreed to",
    "online": "whether the visit was made in a browser",
    "trial": "whether it was only a trial of the study",
    "excluded_game": "the game that the researcher excluded",
    "options": "the separate consent options that were ticked",
    "response_ms": "how long an answer took",
    "items": "the answers to a questionnaire, and how long each took",
    "corrects": "whether the participant went back to change an answer",
    "number": "counts the steps and events of the visit",
    "recording_bytes": "the size of a finished game's file",
    "revision": "counts the rater's corrections",
    "step": "which step was completed, or an event such as resuming, stopping or being excluded",
    "value": "an answer, the lessons passed, a practice game's length, a reason, or checksums",
    "viewing_ms": "how long the rater watched",
    "rater": "the rater's name, as typed",
    "session": "the random code of the game",
    "style": "the style that the rater chose",
}
_HEADER = _RECORDS | {
    "game": "which game was played",
    "rules_version": "the version of the rules",
    "words_version": "the version of the words",
    "software": _RECORDS["version"],
    "player": _RECORDS["participant"],
    "device": "keyboard, gamepad or bot",
    "started": _RECORDS["time"],
    "seed": "the number that decides the waves",
    "settings": "the rules of the game",
    "adaptive": "whether difficulty followed the player",
    "wingman": "which wingman flew with the player, if any",
    "sampling": "when words were taken",
    "study": "protocol digest, visit, station, group, condition, difficulty, game, attempt, pilot or not",
}
_PLAY = {
    "commands": "direction, fire and difficulty, 60 times a second; no other keys",
    "frames": "the position and state of everything in the game, score, lives and shield",
    "words": "descriptions of those frames for analysis",
    "events": "shots, hits, kills, pickups, waves, pauses and their cause, stalls and late frames",
    "elapsed_ms": "real time since the game began",
    "shown": "when each moment of the game was on the screen",
    "field": "the place and size of the game on the screen",
    "moves": "in Dot Master, each board, goal, move, prediction and hint, with its time",
    "digest": "checksums that let the game be verified",
    "outcome": "won, lost or quit, with the final score and length",
}
NOT_STORED = (
    "Not stored: names, computer or login names, addresses, sound or pictures of the participant, the play "
    "in the tutorial and practice, and anything about someone who declines. Nothing is sent over a network, "
    "unless you serve the study online or ask for markers with --lsl."
)


def stored_fields(protocol: Protocol) -> Iterator[tuple[str, dict[str, str]]]:
    """Headings, each with its fields and their meanings."""
    yield "on consent", {name: _RECORDS[name] for name in Consent.__struct_fields__}
    yield "after each step", {name: _RECORDS[name] for name in StoredEntry.__struct_fields__}
    kinds = {"text": "free text"}
    # A plan may shuffle its questions, but the list for an ethics board must not change between runs.
    asked = sorted(plan(protocol).questions, key=lambda q: (list(WHEN).index(q.when), q.id))
    yield "as answers", {q.id: f"{kinds.get(q.type, q.type)}, {WHEN[q.when]}: {q.text}" for q in asked}
    yield "as consent options", {option.id: option.text for option in protocol.consent.options}
    yield "in each recorded game", {name: _HEADER[name] for name in Header.__struct_fields__} | _PLAY
    yield "for each rating", {name: _RECORDS[name] for name in Rating.__struct_fields__}
