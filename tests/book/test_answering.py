"""Answer the exercises in the rendered book, as a reader would."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rocauc.exercises import CORRECT, PRELUDE
from tools.common.cells import find_exercises
from tools.common.execution import execute_source
from tools.common.notebooks import BOOK_NOTEBOOKS, read_notebook
from tools.site.exercise_data import get_exercise_data

TIMEOUT_MS = 60_000  # for Python to load on a busy machine
EXERCISES = [
    (exercise, get_exercise_data(exercise, f"book/{path.stem}"))
    for path in BOOK_NOTEBOOKS
    for exercise in find_exercises(read_notebook(path).cells)
]
CODE_EXERCISES = {e.number: (e, data) for e, data in EXERCISES if e.kind == "code"}
PENCIL_EXERCISES = {e.number: data for e, data in EXERCISES if e.kind == "pencil"}
PAIRS_SELECTOR = '.exercise[data-key="code:auc_from_pairs"]'
PENCIL_SELECTOR = '[data-key="pencil:auc:4000"]'
CORRECT_CODE = "auc_from_pairs = rocauc.roc_auc_score"
FORMER_NAME_CODE = (
    "def tied_share(y, s):\n"
    "    return np.mean(s[y == 1, None] == s[y == 0])\n"
    'check("tied_share", tied_share)'
)
FETCH_EXERCISES = """async (pages) => {
  const texts = await Promise.all(pages.map(async (page) => (await fetch(page)).text()));
  const parsed = texts.map((text) => new DOMParser().parseFromString(text, "text/html"));
  const nodes = parsed.flatMap((page) => [...page.querySelectorAll(".exercise[data-key]")]);
  return nodes.map((exercise) => exercise.outerHTML).join("");
}"""


@pytest.fixture(scope="module")
def exercises_page(browser, url):
    """All the chapters' exercises on one page, so that Python loads just once."""
    with browser.new_page() as page:
        page.goto(f"{url}_static/icon.svg")
        page.evaluate(
            "(code) => { localStorage['rocauc:answer:code:tied_share'] = code; }",
            FORMER_NAME_CODE,
        )
        html = page.evaluate(
            FETCH_EXERCISES, [f"{url}book/{path.stem}.html" for path in BOOK_NOTEBOOKS]
        )
        html += '<script src="../_static/in-page/exercises.js"></script>'
        content_type = "text/html; charset=utf-8"
        page.route(
            "**/all.html", lambda r: r.fulfill(body=html, content_type=content_type)
        )
        page.goto(f"{url}book/all.html")
        yield page


@pytest.fixture
def phone_page(browser):
    """A new page for each test, with empty storage and cache."""
    viewport = {"width": 360, "height": 740}
    with browser.new_page(viewport=viewport, has_touch=True) as page:
        yield page


def run_code(container, code=None):
    if code is not None:
        container.locator(".cm-content").fill(code)
    container.get_by_role("button", name="Run").dispatch_event("click")
    status = container.get_by_role("status")
    container.locator(".status:not([data-state=busy])").wait_for(timeout=TIMEOUT_MS)
    return status.get_attribute("data-state"), status.text_content()


def submit_answers(page, number, *answers):
    return page.locator(f'[data-number="{number}"] form').evaluate(
        """(form, answers) => answers.map((text) => {
          form.querySelector("input").value = text;
          form.requestSubmit();
          return form.querySelector(".status").textContent.split(/[.,]/)[0];
        })""",
        list(answers),
    )


# This precedes test_page_verdict_matches_notebook, which replaces the saved code.
def test_answer_saved_under_former_name_opens_and_passes(exercises_page):
    container = exercises_page.locator('[data-check*="compute_tied_proportion"]')
    container.scroll_into_view_if_needed()
    expect(container.locator(".cm-line")).to_have_text(FORMER_NAME_CODE.split("\n"))
    # One verdict from the saved call of check(), and one from the page's own call.
    assert run_code(container) == ("success", f"{CORRECT}\n{CORRECT}")


@pytest.mark.parametrize("number", CODE_EXERCISES)
def test_page_verdict_matches_notebook(exercises_page, number):
    exercise, data = CODE_EXERCISES[number]
    container = exercises_page.locator(f'[data-number="{number}"]')
    solution = "\n".join(exercise.solution_blocks)
    assert run_code(container, solution) == ("success", CORRECT)

    name = re.findall(r"\w+", data["check"])[-1]
    wrong_code = (
        f"{solution}\n{name} = lambda *a, original={name}: np.add(original(*a), 0.25)\n"
    )
    notebook_output = execute_source(
        PRELUDE + wrong_code + data["check"], {}
    ).text.strip()
    assert notebook_output.startswith("Not yet. For ")
    assert run_code(container, wrong_code) == ("error", notebook_output)


@pytest.mark.parametrize(
    ("code", "pattern"),
    [
        ("def auc_from_pairs(:", r"(?s)line 1.*SyntaxError"),
        ("x = 1\nx / 0", r"On line 2:\nZeroDivisionError"),
        ("", r"NameError: name 'auc_from_pairs'"),  # nothing is left from earlier runs
        ("raise SystemExit", r"SystemExit"),
        ("input()", r"EOFError"),
        (
            "import scipy.stats",
            r"line 1:\n.*scipy is not available.*only NumPy, rocauc",
        ),
        ("from sklearn import metrics", r"sklearn is not available.*JupyterLab\.$"),
        ("import numpy.missing", r"No module named 'numpy.missing'"),
        ("def auc_from_pairs(y, s): return auc_from_pairs(y, s)", r"RecursionError"),
        ("print('<b>x</b>' * 10**5)", r"^….{,3000}$|<b>x</b>\nNameError"),
    ],
)
def test_exception_is_reported(exercises_page, code, pattern):
    state, text = run_code(exercises_page.locator(PAIRS_SELECTOR), code)
    assert state == "error"
    assert re.search(pattern, text)
    assert len(text) < 4000


@pytest.fixture
def release_run(exercises_page):
    """Hold each task sent to the worker until the returned function is called."""
    exercises_page.evaluate("""() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (message) {
        window.releaseRun = () => postMessage.call(this, message);
      };
      window.restorePostMessage = () => { Worker.prototype.postMessage = postMessage; };
    }""")
    yield lambda: exercises_page.evaluate("releaseRun()")
    exercises_page.evaluate("restorePostMessage()")


def change_code(container, action):
    if action == "edit":
        container.locator(".cm-content").fill("auc_from_pairs = None")
    else:
        container.page.once("dialog", lambda dialog: dialog.accept())
        container.get_by_role("button", name="Start again").click()


@pytest.mark.parametrize("action", ["edit", "reset"])
@pytest.mark.parametrize("code", [CORRECT_CODE, "1 / 0"])
def test_code_changed_during_run_gets_no_verdict(
    exercises_page, release_run, code, action
):
    container = exercises_page.locator(PAIRS_SELECTOR)
    container.locator(".cm-content").fill(code)
    container.get_by_role("button", name="Run").click()
    change_code(container, action)
    expect(container.get_by_role("button", name="Stop")).to_be_visible()
    release_run()
    status = container.locator(".status:not([data-state=busy])")
    status.wait_for(timeout=TIMEOUT_MS)
    assert status.text_content() == "The code changed during the run. Run it again."
    assert status.get_attribute("data-state") == "info"


@pytest.mark.parametrize("action", ["edit", "reset"])
@pytest.mark.parametrize(
    ("code", "state"), [(CORRECT_CODE, "success"), ("1 / 0", "error")]
)
def test_changing_code_clears_verdict(exercises_page, code, state, action):
    container = exercises_page.locator(PAIRS_SELECTOR)
    assert run_code(container, code)[0] == state
    change_code(container, action)
    expect(container.locator(".status")).to_be_empty()


@pytest.mark.parametrize("answer", ["4000", "5"])
def test_changing_pencil_answer_clears_verdict(exercises_page, answer):
    exercise = exercises_page.locator(PENCIL_SELECTOR)
    exercise.get_by_label("Your answer").fill(answer)
    exercises_page.keyboard.press("Enter")
    expect(exercise.locator(".status")).not_to_be_empty()
    exercises_page.keyboard.type("1")
    expect(exercise.locator(".status")).to_be_empty()


def test_answers_saved_by_version_0_2_open_without_verdict(phone_page, url):
    code = "def auc_from_pairs(y, s):\n    return 0.5  # größer?\n"
    stored = {
        "rocauc:answer:code:auc_from_pairs": code,
        "rocauc:answer:pencil:auc:4000": "4,000",
    }
    phone_page.goto(f"{url}_static/icon.svg")
    phone_page.evaluate("(stored) => { Object.assign(localStorage, stored); }", stored)
    phone_page.goto(f"{url}book/03-auc.html")
    container = phone_page.locator(PAIRS_SELECTOR)
    pencil = phone_page.locator(PENCIL_SELECTOR)
    container.scroll_into_view_if_needed()
    expect(container.locator(".cm-line")).to_have_text(code.split("\n"))
    expect(pencil.get_by_label("Your answer")).to_have_value("4,000")
    for exercise in (container, pencil):
        expect(exercise.locator(".status")).to_be_empty()
    assert stored.items() <= phone_page.evaluate("({ ...localStorage })").items()


@pytest.mark.parametrize("number", PENCIL_EXERCISES)
def test_pencil_answer_is_graded(exercises_page, number):
    answer = PENCIL_EXERCISES[number]["answer"]
    verdicts = submit_answers(
        exercises_page, number, answer, str(float(answer) * 1.1 or 0.1), ""
    )
    assert verdicts == ["Right", "Not yet", "Type one number"]


@pytest.mark.parametrize(
    ("key", "verdicts"),
    [
        ("auc:4000", {"Right": ["4,000", " 4 000.", "4e3"], "Not yet": ["4", "4001"]}),
        (
            "proof:0.72",  # exactly
            {
                "Right": [".72", "0,72", "72%", "18/25"],
                "Not yet": ["0.724", "72", "−0.72", "1", "0/0"],
                "Type one number": ["0.72 or 0.28"],
            },
        ),
        (
            "ties:0.708",  # rounded
            {
                "Right": [
                    *("8.5/12", "0.7083", "70,8 %", "≈0.708", "≈ .708", "~0.708"),
                    *("About 0.708.", "approx. 0.708", "approx .708", "approx.0.708"),
                    *("= 0.708", "=~ 70.8%", "approximately 17/24"),
                ],
                "Close": ["0.71", "about 0.71"],
                "Not yet": ["≈0.8", "about -0.708"],
                "Type one number": ["about", "not 0.708", "<0.708"],
            },
        ),
    ],
)
def test_pencil_answer_accepts_common_number_formats(exercises_page, key, verdicts):
    (number,) = (
        n for n, data in PENCIL_EXERCISES.items() if data["key"] == f"pencil:{key}"
    )
    for verdict, answers in verdicts.items():
        expected = [verdict] * len(answers)
        assert submit_answers(exercises_page, number, *answers) == expected


def test_storage_keys_match_released_keys():
    keys = [data["key"] for _, data in EXERCISES if "key" in data]
    released_keys = Path(__file__).with_name("answer-keys.txt").read_text().split()
    assert sorted(keys) == released_keys, (
        "Add a new key there. Never change an old one."
    )
    assert len(set(keys)) == len(keys)


def test_exercises_work_with_touch_and_keyboard(phone_page, url):
    request_urls = []
    phone_page.on("request", lambda request: request_urls.append(request.url))
    phone_page.goto(f"{url}book/03-auc.html")
    phone_page.evaluate("localStorage['rocauc:answer:pencil:auc:4000'] = '400'")
    assert not any("editor.js" in request_url for request_url in request_urls)
    phone_page.reload()
    container = phone_page.locator(PAIRS_SELECTOR)
    pencil = phone_page.locator(PENCIL_SELECTOR)
    pencil.get_by_label("Your answer").press("End")
    phone_page.keyboard.type("0\n")
    expect(pencil.get_by_role("status")).to_have_text("Right.")

    container.locator(".cm-content").tap()
    expect(container.get_by_text("has only NumPy")).to_be_visible()
    phone_page.keyboard.press("ControlOrMeta+a")
    phone_page.keyboard.type("while 1 / 2:\npass")  # the editor indents
    expect(container.locator(".cm-line")).to_have_text(["while 1 / 2:", "    pass"])
    assert not any("pyodide" in request_url for request_url in request_urls)
    phone_page.keyboard.press("Control+Enter")
    expect(container.get_by_role("progressbar")).to_be_visible()
    expect(container.get_by_role("status")).to_contain_text(
        "Running", timeout=TIMEOUT_MS
    )
    for key in ("Escape", "Tab", "Tab", "Tab", "Enter"):  # past two buttons, to Stop
        phone_page.keyboard.press(key)
    expect(container.get_by_role("status")).to_have_text("Stopped.")
    assert phone_page.evaluate("document.documentElement.scrollWidth") <= 360

    container.locator(".cm-content").fill(CORRECT_CODE)
    assert run_code(container) == ("success", CORRECT)
    phone_page.reload()
    container.scroll_into_view_if_needed()
    expect(container.locator(".cm-content")).to_contain_text("rocauc.roc_auc_score")
    expect(pencil.get_by_label("Your answer")).to_have_value("4000")
    phone_page.once("dialog", lambda dialog: dialog.accept())
    container.get_by_role("button", name="Start again").tap()
    expect(container.locator(".cm-content")).to_contain_text("your code here")
    assert all(request_url.startswith(url) for request_url in request_urls)


def test_only_pages_with_exercises_load_their_script(site):
    for path in (site / "book").glob("*.html"):
        html = path.read_text(encoding="utf-8")
        assert ("in-page/exercises.js" in html) == ('class="exercise"' in html), path
        assert ("in-page/analyse.js" in html) == (path.stem == "analyse"), path


def test_download_button_saves_notebook(phone_page, url):
    phone_page.goto(f"{url}book/{BOOK_NOTEBOOKS[0].stem}.html")
    # Static hosts serve notebooks as application/json.
    phone_page.route("**/*.ipynb", lambda route: route.fulfill(json={}))
    phone_page.get_by_label("Download this page").tap()
    with phone_page.expect_download() as download:
        phone_page.get_by_role("link", name=".ipynb").tap()
    assert download.value.suggested_filename == BOOK_NOTEBOOKS[0].name
    assert download.value.path().read_bytes() == BOOK_NOTEBOOKS[0].read_bytes()


def test_file_protocol_shows_server_required_message(phone_page, site):
    messages = []
    phone_page.on("pageerror", lambda error: messages.append(error.message))
    phone_page.on(
        "dialog", lambda alert: (messages.append(alert.message), alert.accept())
    )
    phone_page.goto((site / "book" / "03-auc.html").as_uri())
    assert submit_answers(phone_page, "3.5", "4000") == ["Right"]
    phone_page.locator(PAIRS_SELECTOR).scroll_into_view_if_needed()
    assert "make read" in run_code(phone_page.locator(PAIRS_SELECTOR))[1]
    phone_page.locator(".btn-download-source-button").dispatch_event("click")
    phone_page.goto((site / "book" / "analyse.html").as_uri())
    expect(phone_page.get_by_text("was opened from disk")).to_be_visible()
    (message,) = messages
    assert "make read" in message
