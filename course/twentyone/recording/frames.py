"""The environment model, read off a running Python: every frame, its names and its parent.

Python does not keep the frame in which a function was made. So at each event the garbage collector
is asked for the newest objects: a function among them was made by the frame that has just run.
"""

import dis
import gc
import inspect
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType, FrameType, FunctionType, GeneratorType
from typing import Any

from twentyone.recording.functions import KnownFunctions, has_cells_of
from twentyone.recording.names import cells_of, contents_of
from twentyone.recording.values import code_name
from twentyone.recording.watcher import COMPREHENSIONS, is_function_code, module_name


@dataclass(eq=False)
class ModelFrame:
    """A frame of the model. Its names are in Python's own frames, in cells, or in a module."""

    label: str  # "f1" or "Global"
    name: str = ""
    parent: "ModelFrame | None" = None
    code: CodeType | None = None  # None unless its call was seen
    running: list[FrameType] = field(default_factory=list)  # the call, and its comprehensions
    cells: dict[str, Any] = field(default_factory=dict)
    module: dict[str, Any] | None = None
    # The only names to draw: those of a module that the code mentions, or those of an unseen
    # call that an inner function reads. It is a dictionary, so that it keeps its order.
    used: dict[str, None] = field(default_factory=dict)
    state: str = "made earlier"

    def bindings(self) -> dict[str, Any]:
        if self.module is not None:
            return {name: self.module[name] for name in self.used if name in self.module}
        found: dict[str, Any] = {}
        for frame in self.running:
            code, values = frame.f_code, frame.f_locals
            names = self.used or (*code.co_varnames, *code.co_cellvars)
            found |= {name: values[name] for name in names if name in values}
        found.pop(".0", None)  # Python's own name for what a comprehension goes through
        return found | contents_of(self.cells)

    def chain(self) -> Iterator["ModelFrame"]:
        """Itself and its ancestors, short of the global frame."""
        frame: ModelFrame | None = self
        while frame and frame.module is None:
            yield frame
            frame = frame.parent

    def holder_of(self, name: str) -> "ModelFrame | None":
        return next((frame for frame in self.chain() if name in frame.bindings()), None)


class Frames:
    """Finds the frame in which each function was made. Call `close` when the run is over."""

    def __init__(self, functions: KnownFunctions) -> None:
        self._functions = functions
        self.modules: dict[int, ModelFrame] = {}
        self.local: list[ModelFrame] = []
        self.stack: list[ModelFrame] = []
        self.of_call: dict[FrameType, ModelFrame] = {}
        self._parents: dict[FunctionType, ModelFrame] = {}
        self._born: dict[FrameType, ModelFrame] = {}  # parents of generators yet to start
        self._just_made: list[FunctionType] = []
        self._mentioned: set[tuple[CodeType, int]] = set()
        self._was_collecting = gc.isenabled()
        gc.disable()  # a collection would make the newest objects look old
        gc.collect(0)

    def close(self) -> None:
        if self._was_collecting:
            gc.enable()

    def meet_new_functions(self) -> None:
        """Call this first at every event."""
        self._just_made = []
        maker = self.stack[-1] if self.stack else None
        if maker and maker.code and (codes := _made_by(maker.code)):
            newest = gc.get_objects(0)
            functions = [thing for thing in newest if type(thing) is FunctionType]
            self._just_made = [function for function in functions if id(function.__code__) in codes]
            for function in self._just_made:
                self._settle(function, self._home_of(function, maker))
            for thing in newest:
                if type(thing) is GeneratorType and id(thing.gi_code) in codes and thing.gi_frame:
                    made = [f for f in self._just_made if f.__code__ == thing.gi_code]
                    self._born[thing.gi_frame] = self._parents[made[0]] if made else maker
        gc.collect(0)

    def _home_of(self, function: FunctionType, maker: ModelFrame) -> ModelFrame:
        """A comprehension's variable lives on only in the cells of the functions made in it."""
        assert maker.code is not None
        inner = [code for code in _inlined(maker.code) if is_function_code(code)]
        if maker.module is not None:
            inner.append(maker.code)
        cells = {
            name: cell
            for name, cell in cells_of(function).items()
            if any(name in code.co_cellvars for code in inner)
        }
        if maker.module is None:
            maker.cells |= cells
        elif cells:  # it is no global name
            return self._rebuilt(["comprehension"], [cells], maker.module)
        return maker

    def _settle(self, function: FunctionType, parent: ModelFrame) -> None:
        self._parents[function] = parent
        self.use_globals(function.__code__, function.__globals__)
        self._functions.meet([function])

    def global_frame(self, module: dict[str, Any]) -> ModelFrame:
        if id(module) not in self.modules:
            name, label = module_name(module), "Global"
            if "__file__" in module and name != "__main__":
                label = f"{name.rpartition('.')[2]}.py"
            self.modules[id(module)] = ModelFrame(label, module=module)
        return self.modules[id(module)]

    def use_globals(self, code: CodeType, module: dict[str, Any]) -> None:
        """Of a notebook's hundreds of names, draw those that this code mentions."""
        if (code, id(module)) in self._mentioned:
            return
        self._mentioned.add((code, id(module)))
        used = self.global_frame(module).used
        operations = ["LOAD_GLOBAL", "STORE_GLOBAL"]
        if code.co_name == "<module>":
            operations += ["LOAD_NAME", "STORE_NAME"]
        for instruction in dis.get_instructions(code):
            if instruction.opname in operations and not instruction.argval.startswith("__"):
                used[instruction.argval] = None
        for inner in filter(inspect.iscode, code.co_consts):
            self.use_globals(inner, module)

    def frame_of(self, call: FrameType) -> ModelFrame:
        if call not in self.of_call:
            frame = self._add(code_name(call.f_code), self._parent_of_call(call))
            frame.code, frame.running, frame.state = call.f_code, [call], "paused"
            self.of_call[call] = frame
        return self.of_call[call]

    def parent_of(self, function: FunctionType) -> ModelFrame:
        if function not in self._parents:
            self._settle(function, self._earlier(function))
        return self._parents[function]

    def _add(self, name: str, parent: ModelFrame) -> ModelFrame:
        self.local.append(ModelFrame(f"f{len(self.local) + 1}", name, parent))
        return self.local[-1]

    def _parent_of_call(self, call: FrameType) -> ModelFrame:
        code = call.f_code
        self.use_globals(code, call.f_globals)
        if call in self._born:
            return self._born[call]
        if function := self._functions.running_in(call):
            return self.parent_of(function)
        for function in self._just_made:  # it is called at once, as by `sorted(key=lambda ...)`
            if function.__code__ == code:
                return self._parents[function]
        if not _outer_names(code):
            return self.global_frame(call.f_globals)
        if function := _function_running(call):
            return self.parent_of(function)
        outer = _outer_names(code)[-1].rpartition(".")[2]
        parent = self._add(outer, self.global_frame(call.f_globals))
        if code.co_freevars:
            parent.running, parent.used = [call], dict.fromkeys(code.co_freevars)
        return parent

    def _earlier(self, function: FunctionType) -> ModelFrame:
        """Rebuild the frames of calls that ended before the run, from the cells that they left."""
        code, module = function.__code__, function.__globals__
        names, outer = _outer_names(code), _outer_code(code, module)
        levels: list[dict[str, Any]] = [{} for _ in names]
        for name, cell in cells_of(function).items():
            owners = [n for n, maker in enumerate(outer) if name in maker.co_cellvars]
            if not levels or name == "__class__":
                continue
            if owners and len(outer) == len(levels):
                levels[owners[-1]][name] = cell
            else:  # the code around it is gone, so the name goes to the nearest frame
                levels[-1][name] = cell
        return self._rebuilt(names, levels, module)

    def _rebuilt(
        self, names: list[str], levels: list[dict[str, Any]], module: dict[str, Any]
    ) -> ModelFrame:
        """Closures that share a cell share the frame that holds it, and all around that one."""
        if not levels:
            return self.global_frame(module)
        own = levels[-1].items()
        frame = next((f for f in self.local if any(f.cells.get(k) is c for k, c in own)), None)
        if not frame:
            parent = self._rebuilt(names[:-1], levels[:-1], module)
            frame = self._add(names[-1].rpartition(".")[2], parent)
        for holder, cells in zip(frame.chain(), reversed(levels), strict=False):
            holder.cells |= cells
        return frame


def _function_running(call: FrameType) -> FunctionType | None:
    """Search all memory for it, which is slow: it was made earlier, and no drawn name holds it."""
    for function in gc.get_referrers(call.f_code):
        if inspect.isfunction(function) and has_cells_of(call, function):
            return function
    return None


def _inlined(code: CodeType) -> Iterator[CodeType]:
    """The code, and that of its comprehensions and classes, which get no frames of their own."""
    yield code
    for inner in filter(inspect.iscode, code.co_consts):
        if inner.co_name in COMPREHENSIONS or not is_function_code(inner):
            yield from _inlined(inner)


def _made_by(code: CodeType) -> set[int]:
    """The ids of the code of each function that this code can make."""
    inlined = list(_inlined(code))
    inner = {id(each) for outer in inlined for each in outer.co_consts if inspect.iscode(each)}
    return inner - set(map(id, inlined))


def _outer_names(code: CodeType) -> list[str]:
    """The functions around this one, the outermost first. At the top, a comprehension is one."""
    names = code.co_qualname.replace("<lambda>", "λ").split(".<locals>.")[:-1]
    if not names and set(code.co_freevars) - {"__class__"}:
        return ["comprehension"]
    return names


def _outer_code(code: CodeType, module: dict[str, Any]) -> list[CodeType]:
    """The code of the functions around this one, if the outermost can still be found."""

    def path(outer: CodeType) -> list[CodeType]:
        for inner in filter(inspect.iscode, outer.co_consts):
            if inner == code:
                return [outer]
            if rest := path(inner):
                return [outer, *rest]
        return []

    maker = module.get(code.co_qualname.partition(".")[0])
    codes = path(maker.__code__) if inspect.isfunction(maker) else []
    return [c for c in codes if is_function_code(c) and c.co_name not in COMPREHENSIONS]
