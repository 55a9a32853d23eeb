"""The listener: printed values, error messages, commands and output capture."""

import io
import os
import re
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path

import hy
import pytest
from command_line import run_session

import touretzky
from touretzky.common.session import isolate_session
from touretzky.repl.core.help import COMMAND_NAMES, HELP_SECTIONS, get_summary
from touretzky.repl.core.isolation import run_in_process
from touretzky.repl.core.listener import Listener
from touretzky.repl.core.replay import diff_file
from touretzky.repl.core.search_terms import SEARCH_TERMS
from touretzky.repl.terminal.loops import handle_input

FEEDING_LAST_LINE = "  Change due to rule firing:  _ _ _ B E D           (rule R2)\n"


@pytest.fixture(autouse=True)
def change_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "source, expected",
    [
        ("(+ 1 2) (* *1 2) [*1 *2]", "3\n6\n[6 3]\n"),
        ("None ; nothing to show", ""),
        ('(print "a" :end "") "b"', 'a\n"b"\n'),
        ("'(a # b #)", """'(a "#" b "#")\n"""),
        ("[(hy.I.numpy.float64 0.5) (hy.I.numpy.int64 3)]", "[0.5 3]\n"),
        ("use-chunks", "#<function use-chunks>\n"),
        ("(defmacro twice [x] `(* 2 ~x))\n(twice 4)", "8\n"),
        ('(defreader up (.upper (.parse-one-form &reader)))\n#up "a"', '"A"\n'),
        ("(let [x 1] (defn f [] x))\n(let [x 2] x)\n(f)", "2\n1\n"),
        ("(len “a (b”)", "4\n"),
        ("(SETV X TRUE) (WHEN X '(IF :A))", "'(IF :A)\n"),
        ("(dict :A 1)", '{"A" 1}\n'),
        ("(defn DO [] 1) (DO)", "1\n"),
        ("; A lesson.\n* (+ 1 2)\n3\n", "3\n"),
        ("* (+ 1\n     2)\n3\n\n* (+ 3 4)\n7", "3\n7\n"),
    ],
)
def test_values_are_printed(source, expected):
    assert run_session(source) == expected


@pytest.mark.parametrize(
    "source", ["(DEMO '(A C D))", "(demo ‘(a c d))", "(demo\xa0’(a c d))", "(Demo “acd”)"]
)
def test_demo_accepts_upper_case_and_typographic_punctuation(source):
    assert run_session(source).endswith(FEEDING_LAST_LINE)


def test_macros_and_keywords_are_case_insensitive():
    text = "(defrules mine (r1 c -> e / _ d))\n(teach mine :seed 1)\n(demo '(c d) :inside True)"
    assert "Error" not in run_session(text)
    assert run_session(text.upper()).lower() == run_session(text).lower()


@pytest.mark.parametrize(
    "source, message",
    [
        ("(dmeo '(a))", "dmeo is not defined. Did you mean demo?"),
        ("(use-chunk)", "use-chunk is not defined. Did you mean use-chunks?"),
        ("(train paper-rules)", "train is not defined. Did you mean teach?"),
        ("(PREDICT 1)", "PREDICT is not defined. Did you mean rewrite?"),
        ("(setv weights 1) weight", "weight is not defined. Did you mean weights?"),
        ("(setv train-set 1) train-st", "train-st is not defined. Did you mean train-set?"),
        (
            "(setv demo 1) (demo)",
            "'int' object is not callable. "
            "Your variable demo shadows the function; (del demo) restores it.",
        ),
        ("(demo (a c d))", "a is not defined. To pass symbols as data, quote them: '(a c d)."),
        ("(defun f [])", "defun is not defined. Hy calls it defn."),
        ("defrules", "defrules is a macro, so it has no value. Try (describe 'defrules)."),
        ("(describe 'dribbel)", "dribbel is not defined. Did you mean dribble?"),
        ("(print [1)", "Ran into a ')' where it wasn't expected."),
        ('(print "a)', "A form is incomplete: a closing bracket or quote is missing."),
        ("(/ 1 0)", "ZeroDivisionError: division by zero"),
        ('(load "none.hy")', "Cannot read none.hy: No such file or directory."),
        ('(dribble "no/log.txt")', f"Cannot write no{os.sep}log.txt: No such file or directory."),
        ("(load 3)", 'The file name must be a string, in "double quotes".'),
    ],
)
def test_error_message_names_the_cause(source, message):
    assert run_session(source) == f"Error: {message}\n"


def test_invalid_call_prints_the_signature():
    message, usage = run_session("(demo)").split("\n", 1)
    assert message.startswith("Error: demo missing 1 required")
    assert usage.startswith("Use (demo ") and ":inside False" in usage


def test_backtrace_lists_only_user_frames():
    output = run_session("(defn f [] (/ 1 0))\n(f)\n(backtrace)")
    assert [line for line in output.splitlines() if "File" in line] == [
        '  File "<input 2>", line 1, in <module>',
        '  File "<input 1>", line 1, in f',
    ]


def test_backtrace_omits_frames_of_every_repl_subpackage():
    output = run_session("(hy.I.touretzky/repl/cli/scripts.load-worker-globals None)\n(backtrace)")
    assert "AttributeError" in output
    assert re.findall(r'File "(.*)"', output) == ["<input 1>"]


def test_sessions_do_not_share_variables_or_macros():
    run_session("(setv my-variable 1) (defmacro my-macro [] 1)")
    assert run_session("my-variable\n(my-macro)").count("is not defined") == 2


def test_help_fits_terminal_and_calls_only_defined_names():
    lines = run_session("(help)").splitlines()
    assert len(lines) <= 22 and max(map(len, lines)) < 80
    source = " ".join(form for forms in HELP_SECTIONS.values() for form in forms)
    assert {str(form[0]) for form in hy.read_many(source)} <= set(
        Listener().environment.list_names()
    )


@pytest.mark.parametrize("name", [*touretzky.__all__, *touretzky._hy_macros, *COMMAND_NAMES])
def test_every_public_name_has_a_docstring(name):
    summary = get_summary(Listener().environment.resolve_name(name))
    assert summary
    assert summary[:30] in " ".join(run_session(f"(describe '{name})").split())


def test_describe_and_apropos_include_user_definitions():
    definition = '(defn add-up [n [by 2] #* more] "Count sheep.  Slowly." n)\n'
    expected = "(add-up n :by 2 more...)\n  Count sheep.  Slowly.\n"
    assert run_session(definition + "(describe add-up) (help 'add-up)") == expected * 2
    assert run_session(definition + "(apropos 'SHEEP)") == "add-up            Count sheep\n"
    assert "use-chunks" in run_session('(apropos "chunk")')


def test_apropos_groups_names_by_topic():
    topics = run_session('(defn add-up [] "Count sheep." 1) (apropos)').split("\n\n")
    names_by_topic = {topic.split("\n")[0]: re.findall(r"(?m)^  (\S+)", topic) for topic in topics}
    assert topics[0].startswith("The first paper: rules and chunks\n  demo ")
    assert "deflanguage" in names_by_topic["The second paper: many maps"]
    assert names_by_topic["User-defined"] == ["add-up"]


@pytest.mark.parametrize(
    "query, expected",
    [
        ("train", ["teach", "practice", "hear"]),
        ("Training", ["teach"]),
        ("fit", ["teach"]),
        ("backprop", ["teach"]),
        ("predict", ["rewrite", "derive"]),
        ("hidden", ["rule-units"]),
        ("activations", ["get-activations"]),
        ("weights", ["show-weights"]),
        ("loss", ["show-curve"]),
        ("epoch", ["show-curve"]),
        ("accuracy", ["score", "check"]),
        ("ablation", ["lesion"]),
    ],
)
def test_apropos_lists_functions_for_a_standard_term_first(query, expected):
    names = re.findall(r"(?m)^\S+", run_session(f'(apropos "{query}")'))
    assert names[: len(expected)] == expected and len(set(names)) == len(names)


def test_apropos_reports_no_match():
    assert run_session('(apropos "zzz")').startswith("No function matches zzz.")


def test_search_terms_map_only_to_public_functions():
    names = {hy.mangle(name) for names in SEARCH_TERMS.values() for name in names.split()}
    assert names <= set(touretzky.__all__)


def test_load_preserves_definitions_and_reports_error_line():
    Path("a.hy").write_bytes("\ufeff(setv edge '#)\r\n(defmacro m [] 1)\r\n(/ 1 0)".encode())
    assert run_session('(load "a.hy")\n[edge (m)]').splitlines() == [
        "Error: ZeroDivisionError: division by zero",
        "In a.hy, line 3.",
        """['"#" 1]""",
    ]


def test_dribble_appends_to_existing_file():
    Path("log.txt").write_text("; Monday\n")
    run_session('1\n(dribble "log.txt")\n(+ 1\n   2)\n(print "; a")\n(dribble)\n4')
    assert (
        Path("log.txt").read_text() == '; Monday\n\n* (+ 1\n     2)\n3\n\n* (print "; a")\n\\; a\n'
    )


def test_dribbled_sessions_replay_separately_without_recording():
    for _ in range(2):
        with isolate_session():
            run_session('(dribble "log.txt")\n(rewrite "acd")\n(chunk "acd")')
    text = Path("log.txt").read_text("utf-8") + '* (dribble "log.txt")\n'
    text += "Recording in log.txt. (dribble) stops.\n* 1\n1\n"
    Path("log.txt").write_text(text, "utf-8")
    assert diff_file(Path("log.txt"), exact=True, accept=False)
    assert Path("log.txt").read_text("utf-8") == text


def test_dribble_records_comments_and_interrupts():
    listener = Listener()
    for text in ('(dribble "log.txt")', " ; Why?", "(raise\n (KeyboardInterrupt))"):
        handle_input(listener, text)
    assert (
        Path("log.txt").read_text() == "; Why?\n\n; Interrupted: (raise\n; (KeyboardInterrupt))\n"
    )


def test_dribble_write_error_is_reported_once():
    Path("deleted").mkdir()
    output = run_session('(dribble "deleted/log.txt")\n(hy.I.shutil.rmtree "deleted")\n1')
    assert output.endswith("No such file or directory. Recording stopped.\n1\n")


def test_dribble_records_comment_submitted_with_a_form():
    handle_input(Listener(), '(dribble "log.txt")\n; Why?\n1')
    assert Path("log.txt").read_text() == "; Why?\n\n* 1\n1\n"


@pytest.mark.parametrize(
    "form, message",
    [
        ("(raise (Broken))", "Broken (its __str__ raised Broken)"),
        ("(Broken)", "Broken (its __str__ raised Broken)"),
        ('(raise (BaseException "stop"))', "BaseException: stop"),
        ("(raise (ValueError (chr 0xDCFF)))", "ValueError: \\udcff"),
    ],
)
def test_unprintable_error_or_value_is_reported_and_recorded(form, message):
    methods = "(defn __str__ [self] (raise self)) (setv __repr__ __str__)"
    definition = f"(defclass Broken [Exception] {methods})"
    output = run_session(f'{definition}\n(dribble "log.txt")\n{form}\n1')
    assert output.endswith(f"Error: {message}\n1\n")
    assert f"Error: {message}\n" in Path("log.txt").read_text()


def test_signature_is_printed_when_default_repr_raises():
    definitions = "(defclass Broken [] (defn __repr__ [_] (/ 1 0))) (defn f [[x (Broken)]])"
    assert run_session(f"{definitions} (describe f)").startswith("(f :x #<Broken>)")


class StringCapture(io.StringIO):
    def finish_line(self):
        if self.getvalue() and not self.getvalue().endswith("\n"):
            self.write("\n")

    def pop_text(self):
        return self.getvalue()


@contextmanager
def capture_stdout(echo):
    with redirect_stdout(StringCapture()) as capture:
        yield capture


def test_injected_capture_records_and_replays_without_descriptors_or_threads(monkeypatch):
    with monkeypatch.context() as patch:
        for name in ("os.dup2", "os.pipe", "os.fork", "threading.Thread.start"):
            patch.delattr(name, raising=name != "os.fork")  # Windows has no fork.
        listener = Listener(capture_output=capture_stdout)
        listener.evaluate_input('(dribble "log.txt")')
        assert listener.evaluate_input('(print "a" :end "") (+ 1 2)').output == "a\n3\n"
        run_replay = partial(run_in_process, capture_output=capture_stdout)
        assert diff_file(Path("log.txt"), exact=True, accept=False, run_session=run_replay)
    assert Path("log.txt").read_text().endswith("\na\n3\n")
