"""The buttons and short messages of a visit. A protocol's [wording] table replaces any of them."""

from collections.abc import Mapping

from spacedebris.wording import DOTS_WORDING, GAME_WORDING

WORDING = {
    "consent_title": "Taking part",
    "agree": "I agree to take part",
    "decline": "I do not agree",
    "declined": "That is fine. Nothing about you has been stored.",
    "welcome_title": "Welcome back",
    "welcome": "Your answers and games so far are saved, and we go on from there.",
    "confirm_id": "This is the visit of {id}. Is that your code?",
    "id_is_mine": "Yes, that is my code",
    "id_is_not_mine": "No",
    "wrong_id": "Another code was typed to start this visit. Nothing has been changed.",
    "question_title": "Question {number} of {count}",
    "choose_one": "Choose one.",
    "choose_several": "Choose one or more.",
    "choose_each": "Choose one in each row. Number keys work too.",
    "choose_on_line": "Click on the line, use the arrow keys, or type a number.",
    "type_number": "Type a number.",
    "type_answer": "Type your answer.",
    "may_skip": "You may leave this unanswered.",
    "next": "Continue",
    "back": "Back",
    "stop_taking_part": "Stop taking part",
    "stop_title": "Stop taking part?",
    "stop_question": "You may stop at any time, and need not give a reason.",
    "stop_yes": "Yes, I want to stop",
    "stop_no": "No, go on",
    "page_title": "Please read",
    "debriefing_title": "About this study",
    "hint_done": "Finish typing",
    "hint_move": "Move",
    "hint_choose": "Choose",
    "read_on": "Press the down arrow to read on",
    "instructions_title": "How to play",
    "practice_title": "Practice",
    "practice": "Practice games are not recorded, so try anything you like.\nTime left: {time}",
    "game_title": "Game {number} of {count}",
    "game": "This game is recorded. Start when you are ready.",
    "start": "Start",
    "last_score": "Your score: {score}",
    "break_title": "Take a break",
    "break": "Rest your hands and eyes. You can go on in {time}",
    "break_over": "Go on when you are ready.",
    "thanks_title": "Thank you",
    "close": "Close",
    "stop": "Stop",
    "trouble_title": "Please call the researcher",
    "try_again": "Try again",
    "screened_out": "Thank you for your interest. This study is looking for other people, so it ends here.",
    "stopped": "You have stopped, and that is fine. You may ask the researcher to delete your data.",
    "next_visit": "That was all for today. Your next visit can be on {date} or later.",
    "answer_needed": "Please answer this question.",
    "answer_impossible": "That is not one of the possible answers.",
    "answer_too_long": "Please use at most {max} characters.",
    "number_needed": "Please type a number, in digits.",
    "number_ambiguous": "Please leave out the separator for thousands, or add a 0 after the decimals.",
    "number_whole": "Please type a whole number.",
    "number_too_low": "Please type a number that is {min} or more.",
    "number_too_high": "Please type a number that is {max} or less.",
    "rating_title": "Rating",
    "rating": "Games to rate: {count}. They are shuffled and have no names. Give each the style that fits it "
    "best:\n\n{styles}\n\nPress a style's number or click it; 0 means that you cannot tell. Backspace goes "
    "back a game. Each rating is saved at once, so you can stop with Escape and go on another day.",
    "rating_later": "Not now",
    "rating_question": "Which style?",
    "rating_unsure": "Cannot tell",
    "rating_back": "Backspace: the game before",
    "rating_done": "All rated",
    "rating_change": "Change the last one",
}

# Only `study serve` shows these.
ONLINE_WORDING = {
    "language": "en",  # for screen readers
    "type_id": "Type the id that you were given.",
    "id_impossible": "That cannot be an id. Check it, and use only letters, digits, - and _.",
    "id_in_use": "The id {id} has already been used. If that was you, open the link in the browser in which "
    "you began, or ask the researcher for a link with which to go on.",
    "study_full": "This study has no free places just now. Nothing about you has been stored.",
    "place_lost": "The study filled up while you were away, so you cannot go on just now. What you did is "
    "saved. Try this link again later, or ask the researcher.",
    "consent_changed": "This text changed while you were reading it. Please read it again.",
    "needs_script": "This study needs JavaScript. Switch it on, and load this page again.",
    "checking_device": "Checking that this computer can run the game…",
    "needs_keyboard": "This study needs a computer with a keyboard. Please open the link on one.",
    "too_slow": "This computer is too slow for the game just now. Close other programs and load this page "
    "again, or use another computer.",
    "old_browser": "This browser cannot run the game. Please use a recent Chrome, Edge or Firefox.",
    "progress": "Progress",
    "picture": "A picture that goes with the text",
    "no_answer": "No answer",
    "use_slider": "Click on the line, or use the arrow keys.",
    "tutorial_intro": "A short tutorial teaches you the controls.",
    "loading": "Loading the game…",
    "saving": "Saving. Please keep this page open.",
    "offline": "Waiting for the connection. Please keep this page open: nothing is lost.",
    "other_tab": "The study has gone on in another tab. You can close this one.",
    "game_failed": "The game could not go on. Please load this page again.",
    "keep_link": "Come back by the same link, in this browser, or keep this page's address.",
    "go_on_after_all": "Go on with the study after all",
    "back_to_panel": "Finish and return",
    "problem_title": "Something is wrong",
    "link_unknown": "This link does not lead to a visit. Check that it is whole, or ask the researcher.",
    "request_refused": "That could not be accepted. Please open the study's link again.",
    "server_trouble": "The study cannot go on just now. What you have done is saved. Please load this page "
    "again in a minute, and tell the researcher if that does not help.",
}


def all_wording(replaced: Mapping[str, str]) -> dict[str, str]:
    # The arcade's tip describes one style of play, so a study shows only a tip that its protocol words.
    return WORDING | ONLINE_WORDING | GAME_WORDING | DOTS_WORDING | {"tip": ""} | dict(replaced)
