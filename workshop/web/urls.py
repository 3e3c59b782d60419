"""The addresses that pages link to and routes redirect to. Streams and workers use them outside a request."""

from urllib.parse import quote, urlencode

from workshop.templating import static_stamp


class UrlPattern:
    """Makes an address: `urls.print_shop(lesson="123456")`, or `urls.player(code, id)` to fill blanks.

    In the query, True is a bare name, and None and False are left out.
    """

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __call__(self, /, *parts: object, **query: object) -> str:
        path = self.pattern.format(*(quote(str(part)) for part in parts))
        given = [
            name if value is True else urlencode({name: value})
            for name, value in query.items()
            if value is not None and value is not False
        ]
        return f"{path}?{'&'.join(given)}" if given else path

    def __truediv__(self, rest: str) -> "UrlPattern":
        return UrlPattern(f"{self.pattern}/{rest}")


class Urls:
    """All the addresses, which templates have as `urls`. A test checks that each leads to a route."""

    home = UrlPattern("/")
    static = UrlPattern("/static") / static_stamp() / "{}"
    icon = UrlPattern("/icons/{}.svg")
    avatar = UrlPattern("/avatars/{}-{}.svg")
    language = UrlPattern("/language")
    device_check = UrlPattern("/check")
    projector = UrlPattern("/projector/{}")
    lesson_slide = projector / "slides/{}"

    # Joining, by a lesson's code.
    join = UrlPattern("/join/{}")
    is_this_you = join / "who"
    claim_player = join / "claim"
    join_by_number = join / "student"
    waiting = join / "waiting"
    withdraw_request = waiting / "withdraw"

    # A player's device, by a lesson's code and the player's id.
    player = UrlPattern("/play/{}/{}")
    meanwhile = player / "meanwhile"
    answer = player / "answer"
    tutorial = player / "tutorial"
    take_home = player / "take-home"
    begin_card = player / "deck/begin"
    begin_review = player / "deck/review"
    vote_for_licence = player / "deck/vote"
    own_card_picture = player / "deck/pictures/{}"
    own_card = player / "deck/cards/{}"
    give_card_picture = own_card / "picture"
    discard_card = own_card / "discard"
    review_card = own_card / "review"
    pass_card = own_card / "pass"
    answer_suggestion = own_card / "suggestion"

    # The teacher's phone, by a lesson's code.
    remote = UrlPattern("/remote/{}")
    take_remote = remote / "take/{}"

    console = UrlPattern("/console")
    console_link = console / "key/{}"
    try_it = console / "try/{}"
    sign_out = console / "sign-out"
    choose_address = console / "address"
    quit = console / "quit"
    new_lesson = console / "new"
    forecast = console / "forecast"
    teaching_plans = console / "plans"
    print_job = console / "jobs/{}"

    own_plans = console / "my-plans"
    own_plan = own_plans / "{}"
    own_plan_slide = own_plan / "slides/{}"
    print_own_plan = own_plan / "print"
    delete_own_plan = own_plan / "delete"

    # A lesson's console, by its code.
    lesson = console / "lesson/{}"
    lesson_settings = lesson / "settings"
    delete_lesson = lesson / "delete"
    exports = lesson / "exports"
    pause = lesson / "pause"
    go_to_step = lesson / "stage"
    press_yellow = lesson / "next"
    go_back = lesson / "back"
    set_bell = lesson / "bell"
    show_slide = lesson / "slide"
    pass_names = lesson / "names"
    approve_all = lesson / "requests"
    approve_request = approve_all / "{}/approve"
    refuse_request = approve_all / "{}/refuse"

    mute = lesson / "mute"
    set_status = lesson / "status"
    add_minutes = lesson / "minutes"
    lock = lesson / "lock"
    roll_call = lesson / "roll-call"
    paper_tables = lesson / "paper/{}"
    offer_remote = lesson / "remote"
    confirm_remote = offer_remote / "confirm"
    cut_off_remote = offer_remote / "cut-off"

    add_table = lesson / "tables"
    even_out = add_table / "even-out"
    table = add_table / "{}"
    end_turn = table / "end-turn"
    set_game = table / "game"
    stop_table = table / "stop"
    remove_table = table / "remove"
    add_names = table / "names"
    add_bot = table / "bot"
    give_crew = table / "crew"
    rename_crew = give_crew / "name"
    unlock_missions = give_crew / "unlock"
    reset_crew = give_crew / "reset"

    all_players = lesson / "players"
    rename_player = all_players / "{}/name"
    move_player = all_players / "{}/move"
    seat_player = all_players / "{}/sit"
    remove_player = all_players / "{}/remove"
    deal_in = all_players / "{}/deal-in"
    note_the_move = all_players / "{}/moved"
    settle_follower = all_players / "{}/follows"
    recovery_code = all_players / "{}/recovery-code"
    stand_in = all_players / "{}/stand-in"
    lower_hand = all_players / "{}/lower-hand"
    spoke = all_players / "{}/spoke"
    review_praise = all_players / "{}/review"

    deck = lesson / "deck"
    deck_events = deck / "events"
    leave_deck = deck / "next"
    merge_cards = deck / "merge"
    decide_licence = deck / "licence"
    shelve_deck = deck / "library"
    judge_suggestion = deck / "suggestions/{}"
    deck_picture = deck / "pictures/{}"
    deck_card = deck / "cards/{}"
    merge_card = deck_card / "merge"
    send_card_back = deck_card / "back"
    take_card_out = deck_card / "out"
    put_card_back = deck_card / "in"
    drop_card_picture = deck_card / "no-picture"

    attendance = lesson / "attendance"
    seat_students = attendance / "seat"
    mend_tables = attendance / "mend"
    correct_number = attendance / "number"

    questions = lesson / "questions"
    add_standard_questions = questions / "standard"
    add_questions_from_sheet = questions / "sheet"
    ask = questions / "ask"
    show_answers = questions / "show"
    close_questions = questions / "close"
    review_answer = questions / "answers/{}"
    question = questions / "{}"
    move_question_up = question / "up"
    delete_question = question / "delete"

    classes = console / "classes"
    compare_classes = classes / "compare"
    list_preview = classes / "preview"
    correct_list = list_preview / "correct"
    school_class = classes / "{}"
    rename_class = school_class / "name"
    put_class_away = school_class / "put-away"
    delete_class = school_class / "delete"
    groups = school_class / "groups"
    shuffle_groups = school_class / "shuffle"
    students = school_class / "students"
    student = students / "{}"
    delete_student = student / "delete"
    gradebook = school_class / "gradebook"
    gradebook_xlsx = school_class / "gradebook.xlsx"
    gradebook_csv = school_class / "gradebook.csv"
    raw_counts = gradebook / "counts"
    marking = gradebook / "answers"
    marks_grid = gradebook / "marks"
    weights = gradebook / "weights"
    overrule = gradebook / "grades/{}"
    mark_answer = lesson / "marks/answers/{}"
    type_mark = lesson / "marks/{}/{}"
    count_lesson = lesson / "marks/counts"

    print_shop = console / "print"
    use_card_set = console / "library/{}/use"
    rename_card_set = console / "library/{}/rename"
    share_card_set = console / "library/{}/share"
    delete_card_set = console / "library/{}/delete"

    # The card editor, by a set's id.
    open_editor = console / "studio"
    editor = open_editor / "{}"
    check_fit = editor / "fit"
    try_cards = editor / "try"
    use_draft = editor / "use"
    draft_images = editor / "images"

    connection_check = console / "check"
    it_note = connection_check / "note"
    wifi = console / "wifi"
    forget_wifi = wifi / "forget"

    guide = console / "guide"
    guide_page = guide / "{}"
    guide_picture = guide / "images/{}"

    data = console / "data"
    save_data = data / "save"
    open_data = data / "open"
    delete_damaged_data = data / "damaged/delete"
    earlier_data = data / "earlier/{}"
    delete_earlier_data = earlier_data / "delete"


urls = Urls()


def on(address: str, screen: str) -> str:
    """Returns where this screen sends one of a lesson's console forms. The remote has routes of its own."""
    return address.replace(urls.lesson(""), urls.remote(""), 1) if screen == "remote" else address
