"""A run as environment diagrams: at each step, the boxes that are alive and the arrows between."""

import inspect
from collections import ChainMap
from collections.abc import Callable
from functools import partial
from itertools import islice
from types import CodeType, FrameType, FunctionType
from typing import Any

from twentyone.recording.frames import Frames, ModelFrame
from twentyone.recording.functions import KnownFunctions
from twentyone.recording.record import DiagramBox, DiagramSnapshot, Record, Row, SourcePlace
from twentyone.recording.source import statement_at
from twentyone.recording.values import ValueNames, attributes_of, code_name, is_flat, shortened
from twentyone.recording.watcher import (
    COMPREHENSIONS,
    Ending,
    arguments_of,
    is_function_code,
    is_generator_code,
    module_name,
    parameters_of,
)
from twentyone.support.guard import Screen
from twentyone.support.whose import author_of

_MOST_ROWS, _MOST_OBJECTS = 8, 30
_STATES = {"returns": "returned", "yields": "paused", "raises": "failed"}


class Snapshots:
    def __init__(
        self,
        record: Record,
        names: ValueNames,
        is_watched: Callable[[CodeType, str], bool],
        screen: Screen,
    ) -> None:
        self._record, self.names = record, names
        self._is_watched, self._screen = is_watched, screen
        self._keys: dict[int, tuple[str, Any]] = {}  # it holds each object, so no id is reused
        self._answer: tuple[ModelFrame, str, Any] | None = None

    def begin(self, given: list[Any], functions: KnownFunctions) -> None:
        self._frames = Frames(functions)
        self._functions = functions
        for value in given:
            for namespace in self.names.namespaces:
                for name, bound in list(namespace.items()):
                    if bound is value and not is_flat(value) and not name.startswith("_"):
                        self._frames.global_frame(namespace).used[name] = None
        if given:
            self._take(f"{self._record.call} is about to be called.", None, given)

    def end(self, held: list[Any]) -> None:
        try:
            if not self._record.cut_short:
                self._frames.stack.clear()
                self._take("", None, held)
        finally:
            self._frames.close()

    def enter(self, frame: FrameType, resumed: bool) -> None:
        self._frames.meet_new_functions()
        stack, code = self._frames.stack, frame.f_code
        if not is_function_code(code):  # the top level of a program
            self._frames.use_globals(code, frame.f_globals)
            stack.append(self._frames.global_frame(frame.f_globals))
            stack[-1].code, stack[-1].running = code, [frame]
            return
        if code.co_name in COMPREHENSIONS:
            if stack:
                stack[-1].running.append(frame)
            return
        args, kwargs = arguments_of(frame)
        for value in (*args, *kwargs.values()):  # so that older frames get the lower numbers
            if self._is_drawn_function(value):
                self._frames.parent_of(value)
        own = self._frames.frame_of(frame)
        assert own.parent is not None
        if stack:
            stack[-1].state = "waiting"
        stack.append(own)
        own.state = "running"
        if is_generator_code(code):
            text = f"The generator {'goes on' if resumed else 'starts'} in its frame, {own.label}."
            self._take(text, frame, event="resume")
        else:
            call = self.names.call(self._name_used(frame) or own.name, args, kwargs)
            text = f"{call} gets a new frame, {own.label}, whose parent is {own.parent.label}."
            self._take(text, frame, event="call", subject=call)

    def _name_used(self, frame: FrameType) -> str | None:
        """The name by which the calling line knows the function, which tells siblings apart."""
        function, caller = self._functions.running_in(frame), frame.f_back
        if function is None or caller is None or caller.f_lineno is None:
            return None
        values = ChainMap(dict(caller.f_locals), caller.f_globals)
        is_watched = self._is_watched(caller.f_code, module_name(caller.f_globals))
        names = statement_at(caller.f_code, caller.f_lineno).names if is_watched else ()
        found = [name for name in names if values.get(name) is function]
        return found[0] if len(found) == 1 else None

    def reach_line(self, frame: FrameType) -> None:
        self._frames.meet_new_functions()
        stack, place = self._frames.stack, SourcePlace(frame.f_code, frame.f_lineno)
        if frame.f_code.co_name in COMPREHENSIONS or not stack or not place.line:
            return
        text = f"In {stack[-1].label}, next: {shortened(place.text(), 70) or f'line {place.line}'}"
        if stack[-1].module is not None:
            if place.text().startswith("def "):  # the next step shows the name that it binds
                return
            if place.text() == self._record.call and place.text().endswith(")"):
                text = f"{self._record.call} is about to be called."
        last = self._record.snapshots[-1] if self._record.snapshots else None
        if last and last.text == text:
            return
        if last and last.place == place and frame.f_code.co_name in ("<lambda>", "<genexpr>"):
            return
        self._take(text, frame, event="line")

    def leave(self, frame: FrameType, ending: Ending, value: Any) -> None:
        self._frames.meet_new_functions()
        stack = self._frames.stack
        if not stack or frame not in stack[-1].running:
            return
        own = stack[-1]
        if frame.f_code.co_name in COMPREHENSIONS:
            own.running.remove(frame)
            return
        if own.module is not None:
            stack.pop()
            return
        shown = type(value).__name__ if ending == "raises" else self.names.brief(value)
        if inspect.isfunction(value):
            shown = "a function"
        self._answer = None if ending == "raises" else (own, ending, value)
        self._take(f"{own.label} {ending} {shown}.", frame, event=ending, subject=shown)
        self._answer = None
        stack.pop().state = _STATES[ending]
        if stack:
            stack[-1].state = "running"

    def _take(
        self,
        text: str,
        frame: FrameType | None,
        held: list[Any] | None = None,
        event: str = "",
        subject: str = "",
    ) -> None:
        frames, objects = self._boxes(held or [])
        snapshot = DiagramSnapshot(text, frames, objects, None, self._screen.tell(), event)
        if frame:
            own = self._frames.stack[-1]
            is_lambda = frame.f_code.co_name == "<lambda>"  # its one line has no step of its own
            starts_line = event == "line" or (event == "call" and is_lambda)
            snapshot = snapshot._replace(
                place=SourcePlace(frame.f_code, frame.f_lineno),
                frame=own.label,
                subject=subject,
                outer_names=self._outer_names(frame, own) if starts_line else (),
            )
        self._record.snapshots.append(snapshot)

    def _outer_names(self, frame: FrameType, own: ModelFrame) -> tuple[tuple[str, str], ...]:
        """Each name that the next statement reads from another frame, and that frame's key."""
        code, found = frame.f_code, []
        if own.module is not None:
            return ()
        statement = statement_at(code, frame.f_lineno)
        for name in statement.names:
            if name not in statement.reads or name in (*code.co_varnames, *code.co_cellvars):
                continue
            if name in code.co_freevars and (holder := own.holder_of(name)):
                found.append((name, holder.label))
            elif name in code.co_names and name in frame.f_globals:
                found.append((name, self._frames.global_frame(frame.f_globals).label))
        return tuple(found)

    def _boxes(self, held: list[Any]) -> tuple[list[DiagramBox], list[DiagramBox]]:
        """Follow every arrow from the global frame, the running calls and the values `held`."""
        frames: dict[ModelFrame, DiagramBox] = {}
        objects: dict[str, DiagramBox] = {}
        to_draw: list[Any] = [*self._frames.stack]
        for value in held:
            self._row("", value, to_draw)
        names_used = -1
        while names_used != self._global_names_used():
            names_used = self._global_names_used()
            for module in self._frames.modules.values():  # a function met since may use more names
                frames.pop(module, None)
                to_draw.append(module)
            while to_draw:
                thing = to_draw.pop(0)
                if isinstance(thing, ModelFrame):
                    if thing not in frames:
                        frames[thing] = self._frame_box(thing, to_draw)
                elif (key := self._key(thing)) not in objects and len(objects) < _MOST_OBJECTS:
                    objects[key] = self._object_box(key, thing, to_draw)
        order = [*self._frames.modules.values(), *self._frames.local]
        drawn = [frames[frame] for frame in order if frame in frames]
        drawn = [box for box in drawn if box.rows or box.parent or box.key == "Global"]
        return drawn, [*objects.values()]

    def _global_names_used(self) -> int:
        return sum(len(module.used) for module in self._frames.modules.values())

    def _frame_box(self, frame: ModelFrame, to_draw: list[Any]) -> DiagramBox:
        bindings = frame.bindings()
        if frame.parent is None:
            rows = [self._row(k, v, to_draw) for k, v in bindings.items() if self._is_news(k, v)]
            title = "Global frame" if frame.label == "Global" else f"Global frame of {frame.label}"
            return DiagramBox(frame.label, title, tuple(rows))
        to_draw.append(frame.parent)
        if self._answer and self._answer[0] is frame:
            bindings[f"({self._answer[1]})"] = self._answer[2]
        rows = [self._row(name, value, to_draw) for name, value in bindings.items()]
        title = f"{frame.label}: {frame.name}"
        return DiagramBox(frame.label, title, tuple(rows), frame.parent.label, frame.state)

    def _is_news(self, name: str, value: Any) -> bool:
        """A global name for a module, or for a library's function, would only fill the page."""
        if inspect.isfunction(value):
            return self._is_drawn_function(value) and not self._is_library_name(name, value)
        if inspect.isclass(value):
            return self._is_drawn_class(value)
        return not (inspect.ismodule(value) or inspect.isbuiltin(value))

    def _is_library_name(self, name: str, function: FunctionType) -> bool:
        return author_of(function) == "course" and function.__code__.co_qualname == name

    def _is_drawn_function(self, value: Any) -> bool:
        return inspect.isfunction(value) and self._is_watched(
            value.__code__, module_name(value.__globals__)
        )

    def _is_drawn_class(self, value: Any) -> bool:
        return inspect.isclass(value) and author_of(value) == "student"

    def _key(self, value: Any) -> str:
        return self._keys.setdefault(id(value), (f"#{len(self._keys) + 1}", value))[0]

    def _row(self, name: str, value: Any, to_draw: list[Any]) -> Row:
        """What can never change is written in place, unless it links to more tuples."""
        in_place = (
            is_flat(value)
            or (inspect.isfunction(value) and not self._is_drawn_function(value))
            or inspect.isbuiltin(value)
            or (inspect.isclass(value) and not self._is_drawn_class(value))
            or inspect.ismodule(value)
        )
        if in_place:
            return Row(name, self.names.brief(value))
        to_draw.append(value)
        return Row(name, self._key(value), self._key(value))

    def _object_box(self, key: str, value: Any, to_draw: list[Any]) -> DiagramBox:
        if inspect.isfunction(value):
            to_draw.append(parent := self._frames.parent_of(value))
            title = f"function {code_name(value.__code__)}({self._parameters(value)})"
            defaults = _defaults(value).items()
            shared = [self._row(k, v, to_draw) for k, v in defaults if not is_flat(v)]
            return DiagramBox(key, title, tuple(shared), parent.label, "function")
        if inspect.isclass(value):
            return self._class_box(key, value, to_draw)
        if inspect.isgenerator(value):
            title = self.names.brief(value, 40).strip("<>")
            if value.gi_frame is None:
                return DiagramBox(key, f"{title}, finished")
            to_draw.append(frame := self._frames.frame_of(value.gi_frame))
            return DiagramBox(key, title, parent=frame.label, state="generator")
        kind = type(value).__name__
        if isinstance(value, list | set) and all(is_flat(v) for v in islice(value, 12)):
            whole = self.names.brief(
                list(islice(value, 12)) if isinstance(value, list) else value, 44
            )
            return DiagramBox(key, f"{kind} of {len(value)}", (Row("", whole),))
        parts = self._parts(value)
        rows = [self._row(name, part, to_draw) for name, part in parts[-_MOST_ROWS:]]
        if len(parts) > len(rows):
            rows.insert(0, Row("", f"… {len(parts) - len(rows)} more"))
        if self._is_drawn_class(type(value)):
            to_draw.append(type(value))
            kind = f"instance of {kind}"
        return DiagramBox(key, kind, tuple(rows))

    def _parameters(self, function: FunctionType, has_arrows: bool = True) -> str:
        """As they stand in its `def`, with the value that each default has now."""
        code, defaults = function.__code__, _defaults(function)
        written = []
        for name in parameters_of(code):
            if name not in defaults:
                written.append(name)
            elif is_flat(defaults[name]) or not has_arrows:
                written.append(f"{name}={self.names.brief(defaults[name], 12)}")
            else:
                written.append(f"{name}=…")  # an arrow leads to it
        named = code.co_argcount + code.co_kwonlyargcount
        by_place, by_name = written[: code.co_argcount], written[code.co_argcount : named]
        if code.co_flags & inspect.CO_VARARGS:
            by_place.append(f"*{written[named]}")
        elif by_name:
            by_place.append("*")
        if code.co_flags & inspect.CO_VARKEYWORDS:
            by_name.append(f"**{written[-1]}")
        return shortened(", ".join(by_place + by_name), 44)

    def _class_box(self, key: str, value: type, to_draw: list[Any]) -> DiagramBox:
        """A method is written in place, with its parent, which spares a box and an arrow."""
        bases = [base for base in value.__bases__ if base is not object]
        to_draw += filter(self._is_drawn_class, bases)
        rows = []
        for name, member in vars(value).items():
            method = member
            if isinstance(member, staticmethod | classmethod):
                method = member.__func__
            elif isinstance(member, property):
                method = member.fget
            if self._is_drawn_function(method):
                to_draw.append(parent := self._frames.parent_of(method))
                where = "" if parent.module is not None else f", parent={parent.label}"
                parameters = self._parameters(method, has_arrows=False)
                rows.append(Row(name, f"function({parameters}){where}"))
            elif not name.startswith("_") and not inspect.isdatadescriptor(member):
                rows.append(self._row(name, member, to_draw))
        inherits = f"({', '.join(base.__name__ for base in bases)})" if bases else ""
        return DiagramBox(key, f"class {value.__name__}{inherits}", tuple(rows))

    def _parts(self, value: Any) -> list[tuple[str, Any]]:
        if isinstance(value, dict):
            early = [("", None)] * max(0, len(value) - _MOST_ROWS)  # counted, but never drawn
            late = reversed(list(islice(reversed(dict.items(value)), _MOST_ROWS)))
            return [*early, *((self.names.brief(k, 20), v) for k, v in late)]
        if isinstance(value, tuple | list):
            fields = getattr(type(value), "_fields", None) or map(str, range(len(value)))
            return list(zip(fields, value, strict=False))
        if isinstance(value, partial):
            return [("func", value.func), ("args", value.args), *value.keywords.items()]
        if inspect.ismethod(value):
            return [("self", value.__self__), ("function", value.__func__)]
        attributes = attributes_of(value)
        if "__wrapped__" in attributes:
            return [("function", attributes["__wrapped__"])]
        return [(name, part) for name, part in attributes.items() if not name.startswith("__")]


def _defaults(function: FunctionType) -> dict[str, Any]:
    code, values = function.__code__, function.__defaults__ or ()
    names = code.co_varnames[code.co_argcount - len(values) : code.co_argcount]
    return dict(zip(names, values, strict=False)) | (function.__kwdefaults__ or {})
