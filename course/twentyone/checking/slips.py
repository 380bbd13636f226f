"""The words for each kind of slip in a student's code. None of them gives the mended code."""

from typing import NamedTuple


class Slip(NamedTuple):
    """A kind of slip at one spot of the code. `further` is for `hint`."""

    name: str
    says: str
    further: str = ""


SLIPS = {
    "comparison": Slip(
        "a comparison",
        "Look at what is compared here, and how.",
        "Try the comparison by hand three times: with the left side smaller than the right, "
        "equal to it, and larger. Does it say what you mean each time?",
    ),
    "constant": Slip(
        "a wrong value",
        "Another value belongs here.",
        "Find the words of the exercise that this value comes from. Is it the right one, and "
        "should it be the same in every call?",
    ),
    "off by one": Slip(
        "off by one",
        "This number is off by one.",
        "Work out the smallest case by hand. Positions start at 0, and a `range` or a slice "
        "stops just before its end.",
    ),
    "name": Slip(
        "the wrong name",
        "Another name belongs here.",
        "List the names that this function can see, with what each one holds. Which of them "
        "is this line about?",
    ),
    "unknown name": Slip(
        "unknown name",
        "Nothing has this name. Check its spelling and capitals.",
        "Compare it letter by letter with the names that you have defined.",
    ),
    "function": Slip(
        "the wrong function",
        "This is not the function that is needed here.",
        "Call it on a small example in a new cell. Is the result what this line needs?",
    ),
    "arithmetic": Slip(
        "the wrong operation",
        "Look at the operation here.",
        "Work this line out on paper with small numbers, and then as Python does it.",
    ),
    "assignment": Slip(
        "the wrong kind of assignment",
        "Look at what this does to the variable.",
        "`=` replaces a value, `+=` adds to it, and `==` only asks a question.",
    ),
    "brackets": Slip(
        "brackets",
        "Python groups this differently from how you mean it.",
        "`*` and `/` go before `+` and `-`, `and` goes before `or`, and equals go from left "
        "to right. Brackets change that order.",
    ),
    "logic": Slip(
        "the logic of a condition",
        "Look at when this is true, and when it should be.",
        "Write down each way in which its parts can be true or false, and the result that you "
        "want for each.",
    ),
    "missing return": Slip(
        "a missing return",
        "The value on this line never reaches the caller.",
        "Only `return` hands a value back. `print` shows it to a person, and a value alone on "
        "a line is thrown away.",
    ),
    "missing ending": Slip(
        "a path with no return",
        "When this is over and nothing has been returned, the function gives `None`.",
        "Follow the failing case down to the end of the function. What should be returned there?",
    ),
    "empty": Slip(
        "the empty case",
        "Yours does not allow for this being empty.",
        "What should the result be when there is nothing in it? Settle that before the rest.",
    ),
    "extra call": Slip(
        "a call too many",
        "Look at whether this call should be made here.",
        "A name followed by parentheses calls the function and gives its result. The name "
        "alone is the function itself.",
    ),
    "kind of value": Slip(
        "the wrong kind of value",
        "This is not the kind of value that is needed here.",
        "Print it for the failing case. Is it a single thing or a collection, a position or "
        "an item? Which does this line need?",
    ),
    "missing step": Slip(
        "a missing step",
        "This is not yet the value that is needed here.",
        "Print it for the failing case. What does this line need, and which function gives that?",
    ),
    "call or index": Slip(
        "the wrong kind of brackets",
        "Look at the kind of brackets here.",
        "Round brackets call a function. Square ones pick an item out of a collection.",
    ),
    "arguments": Slip(
        "the arguments of a call",
        "Look at the arguments of this call.",
        "Arguments are matched by position. Hold the call beside the function's `def`.",
    ),
    "order": Slip(
        "the wrong order",
        "Something here comes in the wrong order.",
        "Follow the failing case one step at a time, and write down each value as it changes.",
    ),
    "indentation": Slip(
        "indentation",
        "This line is in the wrong block.",
        "Indentation says which loop, `if` or function a line belongs to. Should this one run "
        "every time, only sometimes, or once?",
    ),
    "extra line": Slip(
        "a step too many",
        "This step gets in the way.",
        "Follow the failing case through this line. What does it do there, and is that wanted?",
    ),
    "control": Slip(
        "what runs next",
        "Look at what Python does next, after this.",
        "`if` runs its block at most once, and `while` again and again. `elif` is skipped after "
        "a branch that ran. `continue` ends a turn, `break` a loop, and `return` the whole call.",
    ),
    "never reset": Slip(
        "a variable that is never reset",
        "This variable keeps its value from one call, or one turn of the loop, to the next.",
        "What does the variable hold when the second call or turn begins?",
    ),
    "carried over": Slip(
        "a change that lasts into the next turn",
        "The next turn of the loop starts from what this turn made, and not from the old value.",
        "Write down what this variable holds at the start of each turn. What should it hold?",
    ),
    "parameter lost": Slip(
        "a parameter is overwritten",
        "What the caller passed is replaced here before it has been used.",
        "A parameter has its value already when the function starts. The call gives it one.",
    ),
    "no copy": Slip(
        "two names for one thing",
        "This makes no copy. A change through either name shows through the other too.",
        "Try `a = [1]; b = a; b.append(2); print(a)` in a new cell.",
    ),
    "quotes": Slip(
        "quotes",
        "Look at whether you mean text here, or a value of another kind.",
        "Whatever stands in quotes is text. Without them, it is a number or a variable's value.",
    ),
    "unfinished": Slip(
        "a part that is left undone",
        "This is used as it stands, but there is still work to do on it.",
        "It is a smaller problem of the same kind. What could solve that for you?",
    ),
    "changed in its loop": Slip(
        "a list changed during its own loop",
        "The loop changes this list while it is going through it.",
        "When an item is removed the rest move up, and the loop skips one.",
    ),
    "value lost": Slip(
        "a value that is replaced too soon",
        "This replaces a value that the next line still needs.",
        "Write down both variables before this line, after it, and after the next.",
    ),
    "no first value": Slip(
        "a variable with no first value",
        "This works from the variable's old value, but nothing has given it one yet.",
        "What should it hold before this line runs for the first time?",
    ),
    "never changes": Slip(
        "a condition that never changes",
        "No line of the loop assigns to a variable of this condition.",
        "What has to be different at the end of each turn, for the loop to end at last?",
    ),
    # These are named even when no small change makes the answer pass.
    "or constant": Slip(
        "`or` with a bare value",
        "Each side of an `or` is a question of its own. A bare value is not compared with "
        "anything, and counts as true.",
        "Try `5 == 13 or 14` in a new cell.",
    ),
    "never called": Slip(
        "a function that is never called",
        "A function's name alone is the function, not its result.",
        "A function is called by parentheses after its name, with its arguments in them.",
    ),
    "dropped result": Slip(
        "a dropped result",
        "This works out a value, and then nothing keeps it or returns it.",
        "It changes nothing by itself. Where should its value go?",
    ),
    "no result": Slip(
        "keeps the result of a change",
        "This method changes its list in place and gives `None`. Yours goes on with that.",
        "Try `print([2, 1].sort())` in a new cell.",
    ),
    "stray global": Slip(
        "a stray global",
        "This name is not one of the function's own. It is a variable left over from outside.",
        "Compare it with the names of the parameters.",
    ),
    "first turn": Slip(
        "a loop that runs only once",
        "Every path through the loop's body ends in a `return`, so there is no second turn.",
        "Which result can be known at once, and which only when the loop has seen everything?",
    ),
    "unreachable": Slip(
        "a line that never runs",
        "Python never gets here, because it has left this block on the line before.",
        "`return` ends the call at once. All else must happen before it.",
    ),
    "missing f": Slip(
        "braces in an ordinary string",
        "In an ordinary string, braces are only text, and no value is filled in.",
        "Look up f-strings: what stands just before their opening quote?",
    ),
    "late binding": Slip(
        "a loop variable read too late",
        "The inner function reads this variable when it is called. By then the loop has moved on.",
        "Each function needs a variable of its own, such as a parameter of a function that "
        "makes it.",
    ),
    "outer variable": Slip(
        "assigns to an outer variable",
        "This variable belongs outside this function. Assigning to it here makes a new, local "
        "one, which has no value yet.",
        "Should the change last from one call to the next? If not, work with a new variable.",
    ),
    "not global": Slip(
        "`global` for a variable of the outer function",
        "This looks for the variable outside every function, but yours belongs to the function "
        "around this one.",
        "Python has another keyword for a variable in the parent frame.",
    ),
    "returns itself": Slip(
        "returns the outer function",
        "This is the outer function's own name. The inner function is never handed over.",
        "Which of the two functions should the caller get?",
    ),
    "blank": Slip(
        "a blank left in",
        "This blank is still to be filled in.",
        "Put your own code in the place of each `___`, and run the cell again.",
    ),
    "missing import": Slip(
        "a missing import",
        "This name is spelled correctly, but it belongs to a library and has not been imported.",
        "A line that begins with `import` or `from` brings it in. Put that above your function.",
    ),
    "not kept": Slip(
        "a variable in place of an attribute",
        "This makes a variable of this one call, which is gone when the method ends.",
        "What the object should remember has to be assigned to the object. How do your other "
        "lines reach it?",
    ),
    "missing self": Slip(
        "an attribute without its object",
        "This name belongs to the object. A method does not see it by its name alone.",
        "How do your other lines reach the object's attributes and methods?",
    ),
    "name reused": Slip(
        "the name was reused",
        "This line gives your function's name to one of its results, so the function is gone.",
        "Give the result another name, and run the cell with the `def` again.",
    ),
}
