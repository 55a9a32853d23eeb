"""Indentation, completion, signature hints and highlighting of incomplete input."""

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from touretzky.repl.core import syntax
from touretzky.repl.core.listener import Listener
from touretzky.repl.terminal.completion import NameCompleter, format_signature_hint
from touretzky.repl.terminal.highlighting import SyntaxHighlighter


@pytest.fixture
def environment():
    listener = Listener()
    listener.evaluate_input("(import os) (defn add-up [n [by 2] [both False]])")
    return listener.environment


@pytest.mark.parametrize("text", ["(a", "(a [b] ; )", '(a ")"', '"a\\"', "#[[a]", "(a #", "#{a"])
def test_unclosed_input_is_incomplete(text):
    assert syntax.is_incomplete(text)


@pytest.mark.parametrize("text", ["", "(a #)", "a ; (", '"("', "#[x[ ]] ( ]x]", "(a))", "([a)"])
def test_closed_or_mismatched_input_is_complete(text):
    assert not syntax.is_incomplete(text)


@pytest.mark.parametrize(
    "text, expected_column",
    [
        ("(defrules mine", 2),
        ("(defrules mine\n  (r1 c -> e)", 2),
        ("(teach mine", 7),
        ("(teach", 2),
        ("(let [a 1", 6),
        ("(do\n  (print '(a c)", 9),
        ('(print "a', 0),
    ],
)
def test_indentation_follows_lisp_convention(text, expected_column):
    assert syntax.compute_indentation(text) == expected_column


@pytest.mark.parametrize(
    "text, expected_names",
    [
        ("(use-c", ["use-chunks"]),
        ("(DEFRU", ["defrules"]),
        ("(set", ["setv", "setx", "set", "setattr"]),
        ("(add-up (add-u", ["add-up"]),
        ("(add-up 1 :b", [":by", ":both"]),
        ("(os.path.expandu", ["os.path.expanduser"]),
        ('(load "dem', []),
        ("(nothing.at", []),
        ("(demo ", []),
    ],
)
def test_completer_lists_matching_names(environment, text, expected_names):
    completions = NameCompleter(environment).get_completions(Document(text), CompleteEvent())
    assert [completion.text for completion in completions] == expected_names


@pytest.mark.parametrize(
    "text, expected",
    [
        ("(add-up ", "(add-up n :by 2 :both False)"),
        ("(print (add-up '(load [1", "(add-up n :by 2 :both False)"),
        ("(DEFRULES mine (r1 c", "(DEFRULES name rules...)"),
        ("(add-up 1)", ""),
        ("(setv (. (hyx_XnoX", ""),
    ],
)
def test_hint_is_signature_of_innermost_call(environment, text, expected):
    assert format_signature_hint(text, environment, 80).strip() == expected


def test_hint_wraps_between_parameters(environment):
    assert (
        format_signature_hint("(add-up ", environment, 28) == "  (add-up n :by 2\n    :both False)"
    )


def test_highlighter_preserves_text_and_styles_each_token_kind():
    text = '(demo \'(a) :k 1 "x\ny") ; z'
    lines = [SyntaxHighlighter().lex_document(Document(text))(index) for index in range(2)]
    assert ["".join(part for _, part in line) for line in lines] == text.split("\n")
    styles = {part: style.removeprefix("class:") for line in lines for style, part in line}
    assert [styles[part] for part in ["demo", "a", ":k", "1", 'y"', "; z"]] == (
        "operator symbol keyword number string comment".split()
    )
