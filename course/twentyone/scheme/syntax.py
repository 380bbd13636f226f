"""From forms to expressions. There are eight kinds, and all else is derived from them."""

from __future__ import annotations

from dataclasses import dataclass

from twentyone.scheme.data import EMPTY, FALSE, NOTHING, TRUE, SchemeError, TextPlace, Value, linked
from twentyone.scheme.reader import Bracketed, Form, Name, read_forms


@dataclass(frozen=True, slots=True)
class Constant:
    value: Value


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    place: TextPlace | None


@dataclass(frozen=True, slots=True)
class If:
    test: ParsedExpression
    if_true: ParsedExpression
    if_false: ParsedExpression


@dataclass(frozen=True, slots=True)
class Lambda:
    name: str
    parameters: tuple[str, ...]
    rest: str | None  # the parameter after a dot, which takes all further arguments as a list
    defined: tuple[str, ...]  # the names that the body defines
    body: ParsedExpression


@dataclass(frozen=True, slots=True)
class ProcedureCall:
    parts: tuple[ParsedExpression, ...]  # the operator, and then the operands
    place: TextPlace | None


@dataclass(frozen=True, slots=True)
class Begin:
    steps: tuple[ParsedExpression, ...]
    last: ParsedExpression


@dataclass(frozen=True, slots=True)
class Define:
    variable: Variable
    value: ParsedExpression


@dataclass(frozen=True, slots=True)
class Assign:
    variable: Variable
    value: ParsedExpression


ParsedExpression = Constant | Variable | If | Lambda | ProcedureCall | Begin | Define | Assign

_SHAPES = {
    "and": "(and TEST ...)",
    "begin": "(begin EXPRESSION ...)",
    "cond": "(cond (TEST VALUE) ... (else VALUE))",
    "define": "(define NAME VALUE) or (define (NAME PARAMETER ...) BODY)",
    "if": "(if TEST IF-TRUE IF-FALSE)",
    "lambda": "(lambda (PARAMETER ...) BODY)",
    "let": "(let ((NAME VALUE) ...) BODY)",
    "let*": "(let* ((NAME VALUE) ...) BODY)",
    "letrec": "(letrec ((NAME VALUE) ...) BODY)",
    "or": "(or TEST ...)",
    "quote": "(quote DATA)",
    "set!": "(set! NAME VALUE)",
    "unless": "(unless TEST EXPRESSION ...)",
    "when": "(when TEST EXPRESSION ...)",
}
_LEFT_OUT = {"=>", "case", "case-lambda", "cons-stream", "define-record-type", "define-structure"}
_LEFT_OUT |= {"define-syntax", "define-values", "delay", "do", "fluid-let", "let-syntax"}
_LEFT_OUT |= {"let-values", "letrec*", "named-lambda", "parameterize", "quasiquote", "receive"}


def program_of(text: str, with_places: bool = True) -> ParsedExpression:
    forms = read_forms(text, with_places)
    try:
        return _in_order(_statements(forms) or [Constant(NOTHING)])
    except RecursionError:
        raise SchemeError("This program's brackets are nested too deeply.") from None


def quoted(form: Form) -> Value:
    """The form as data."""
    match form:
        case Name("."):
            raise SchemeError("A dot belongs before the last item of a list.", form.place)
        case Name():
            return str(form)
        case [first, *others, ".", last]:
            return linked(map(quoted, [first, *others]), quoted(last))
        case [*items]:
            return linked(map(quoted, items))
    return form


def _expression(form: Form) -> ParsedExpression:
    if isinstance(form, Name):
        return _variable(form)
    if not isinstance(form, Bracketed):
        return Constant(form)

    def derived(*forms: Form) -> Bracketed:
        return Bracketed(form.place, *forms)

    match form:
        case []:
            return Constant(EMPTY)
        case ["quote", data]:
            return Constant(quoted(data))
        case ["if", test, if_true]:
            return If(_expression(test), _expression(if_true), Constant(NOTHING))
        case ["if", test, if_true, if_false]:
            return If(_expression(test), _expression(if_true), _expression(if_false))
        case ["lambda", parameters, *body] if body:
            return _lambda("lambda", parameters, body, form)
        case ["begin", *steps] if steps:
            return _in_order([_expression(step) for step in steps])
        case ["set!", Name() as name, value]:
            return Assign(_variable(name), _expression(value))
        case ["define", *_]:
            raise SchemeError(
                "A `define` cannot stand inside an expression. Is a `)` missing before it?",
                form.place,
            )

        case ["when", test, *steps] if steps:
            return _expression(derived("if", test, derived("begin", *steps)))
        case ["unless", test, *steps] if steps:
            return _expression(derived("if", test, NOTHING, derived("begin", *steps)))
        case ["and"]:
            return Constant(TRUE)
        case ["or"]:
            return Constant(FALSE)
        case ["and" | "or", only]:
            return _expression(only)
        case ["and", first, *others]:
            return _expression(derived("if", first, derived("and", *others), FALSE))
        case ["or", first, *others]:
            kept = Name("first value")  # no name in a program can have a space in it
            choice = derived("if", kept, kept, derived("or", *others))
            return _expression(derived("let", [[kept, first]], choice))

        case ["cond"]:
            return Constant(NOTHING)
        case ["cond", ["else", *steps]] if steps:
            return _expression(derived("begin", *steps))
        case ["cond", [test], *others]:
            return _expression(derived("or", test, derived("cond", *others)))
        case ["cond", [test, *steps], *others]:
            if_true, if_false = derived("begin", *steps), derived("cond", *others)
            return _expression(derived("if", test, if_true, if_false))

        case ["let", [*bindings], *body] if body:
            names, values = _names_and_values(bindings, form)
            return _expression(derived(derived("lambda", names, *body), *values))
        case ["let", Name() as loop, [*bindings], *body] if body:
            names, values = _names_and_values(bindings, form)
            procedure = derived("letrec", [[loop, derived("lambda", names, *body)]], loop)
            return _expression(derived(procedure, *values))
        case ["let*", [*bindings], *body] if body:
            if len(bindings) > 1:
                body = [derived("let*", bindings[1:], *body)]
            return _expression(derived("let", bindings[:1], *body))
        case ["letrec", [*bindings], *body] if body:
            _names_and_values(bindings, form)
            definitions = [derived("define", *binding) for binding in bindings]
            return _expression(derived("let", [], *definitions, derived("let", [], *body)))

        case [str(keyword), *_] if keyword in _SHAPES:
            raise _misshapen(form)
    return ProcedureCall(tuple(_expression(part) for part in form), form.place)


def _statements(forms: list[Form]) -> list[ParsedExpression]:
    """The forms of a program or of a body, which are the only places for a `define`."""
    statements: list[ParsedExpression] = []
    for form in forms:
        match form:
            case ["define", [Name() as name, *parameters], *body] if body:
                procedure = _lambda(str(name), parameters, body, form)
                statements.append(Define(_variable(name), procedure))
            case ["define", Name() as name, value]:
                statements.append(Define(_variable(name), _expression(value)))
            case ["define", *_]:
                raise _misshapen(form)
            case ["begin", *inner] if inner:
                statements += _statements(inner)
            case _:
                statements.append(_expression(form))
    return statements


def _in_order(expressions: list[ParsedExpression]) -> ParsedExpression:
    *steps, last = expressions
    return Begin(tuple(steps), last) if steps else last


def _lambda(name: str, parameters: Form, body: list[Form], form: Form) -> Lambda:
    match parameters:
        case [*named, ".", last]:
            names, has_rest = [*named, last], True
        case [*named]:
            names, has_rest = named, False
        case _:
            names, has_rest = [parameters], True
    if not all(isinstance(each, Name) for each in names):
        raise _misshapen(form)
    if len(set(names)) < len(names):
        raise SchemeError("The same name is bound twice here.", form.place)
    names = [_variable(each).name for each in names]
    rest = names.pop() if has_rest else None
    statements = _statements(body)
    defined = tuple(each.variable.name for each in statements if isinstance(each, Define))
    return Lambda(name, tuple(names), rest, defined, _in_order(statements))


def _names_and_values(bindings: list[Form], form: Form) -> tuple[list[Form], list[Form]]:
    names, values = [], []
    for binding in bindings:
        match binding:
            case [Name() as name, value]:
                names.append(name)
                values.append(value)
            case _:
                raise _misshapen(form)
    return names, values


def _variable(name: Name) -> Variable:
    if name in _LEFT_OUT:
        raise SchemeError(f"This Scheme has no `{name}`.", name.place)
    if name in _SHAPES:
        raise SchemeError(f"`{name}` is no name. It belongs in {_SHAPES[name]}.", name.place)
    if name == "else":
        raise SchemeError("`else` belongs at the start of a `cond`'s last clause.", name.place)
    if name == ".":
        raise SchemeError("A dot belongs in quoted data, or among parameters.", name.place)
    return Variable(str(name), name.place)


def _misshapen(form: Form) -> SchemeError:
    keyword = form[0]
    return SchemeError(
        f"This `{keyword}` has the wrong parts. Its shape is {_SHAPES[keyword]}.", form.place
    )
