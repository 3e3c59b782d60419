from playwright.sync_api import expect

from tests.browser.cut_off import PROJECTORS, cut_off


def test_the_debriefs_questions_from_one_button_to_the_wall(classroom):
    classroom.create(table_size=3)
    shared = classroom.phone("Ann")
    shared.goto(f"/join/{classroom.code}?another")
    shared.locator("#name").fill("Bo")
    shared.locator("button.primary").press("Enter")
    shared.wait_for_url("**/play/**")
    cy = classroom.phone("Cy")
    for stage in ("play", "debrief"):
        classroom.facilitator.do("stage", stage=stage)
    console, projector = classroom.console(), classroom.projector()
    next_step = console.locator(".next-step .primary")
    console.get_by_role("button", name="Ask the class (7 questions)").click()

    shared.locator("textarea").fill("A <b>map</b> of 校園")
    for question in range(1, 7):
        shared.locator(f"[data-key=question-{question}] button").nth(1).press("Enter")
        expect(shared.locator(".answering")).to_contain_text(f"{question} of 7")
    expect(shared.locator("textarea")).to_have_value("A <b>map</b> of 校園")
    cy.locator("textarea").fill("長" * 300)
    for phone, draft in ((cy, "長" * 300), (shared, "")):  # the next to hold it must not find one
        phone.reload()
        expect(phone.locator("textarea")).to_have_value(draft)
    shared.locator("textarea").fill("A <b>map</b> of 校園")
    shared.get_by_role("button", name="Send").press("Enter")
    expect(projector.locator("main")).to_contain_text("1 of 3 finished")
    shared.get_by_role("link", name="Pass the device to Ann").last.press("Enter")
    expect(shared.locator(".answering")).to_contain_text("Questions for Ann")
    expect(shared.locator("textarea")).to_have_value("")
    expect(shared.locator(".question [aria-pressed=true]")).to_have_count(0)

    next_step.click()
    expect(projector.locator(".poll-bars .right strong")).to_have_text("1")
    assert cut_off(projector, PROJECTORS[:1]) + cut_off(projector, PROJECTORS[1:], smallest=24) == []
    cy.get_by_role("button", name="Send").press("Enter")
    classroom.facilitator.do("questions/show", question=7)
    expect(next_step).to_have_text("Show the answers")  # of the concept questions that she passed over
    expect(console.locator(".said").first).to_be_hidden()
    console.get_by_text("Read the 2 written answers").click()
    for name in ("Bo", "Cy"):
        console.locator(".said", has_text=name).get_by_role("button").click()
    expect(projector.locator(".wall blockquote")).to_have_text(["A <b>map</b> of 校園", "長" * 300])
    assert cut_off(projector, PROJECTORS) == []
    console.locator(".said", has_text="Bo").get_by_role("button", name="Take down").click()
    expect(projector.locator(".wall blockquote")).to_have_count(1)

    console.get_by_role("link", name="Questions").click()
    opinion = console.locator("details", has=console.get_by_text("A choice", exact=True))
    opinion.locator("summary").press("Enter")
    for label, text in {"Question": "Again?", "Choice A": "Yes", "Choice C": "No"}.items():
        opinion.get_by_label(label, exact=True).fill(text)
    opinion.get_by_role("button", name="Save").press("Enter")
    console.locator(".edited", has_text="8. Again?").get_by_text("Ask only this").press("Enter")
    expect(shared.locator(".question")).to_have_text(["1. Again? AYes BNo"])
