"""The price of a rule. The shoes are infinite, because their house edge is the quickest to find."""

from typing import Any

from twentyone import blackjack
from twentyone.chapters.trials import Trial, Trials
from twentyone.exercises import Exercise, Mistake

_USUAL, _STINGY = "Rules(decks=None)", "Rules(decks=None, natural_pays=1.2)"
_COSTS = {
    f"{_USUAL}, {{'natural_pays': 1.2}}": 0.013528938062392748,
    f"{_STINGY}, {{'natural_pays': 1.5}}": -0.013528938062392748,
    f"{_USUAL}, {{'natural_pays': 1.2, 'hits_soft_17': True}}": 0.015722559415142112,
    f"{_STINGY}, {{'hits_soft_17': True}}": 0.002193621352749364,
    f"{_USUAL}, {{}}": 0,
}


def _price(rules: Any, change: dict[str, Any]) -> float:
    return blackjack.house_edge(rules.replace(**change)) - blackjack.house_edge(rules)


RULE_COST = Exercise(
    "rule_cost",
    asks="Write `rule_cost(rules, change)`: how much this change adds to the house edge.",
    since="1.1.0",
    seconds=10,
    examples=Trials(
        [Trial(f"rule_cost({arguments})", cost) for arguments, cost in _COSTS.items()],
        helpers=lambda note: {"Rules": blackjack.Rules},
    ),
    mistakes=[
        Mistake(
            "a gain for a cost",
            "The size is right. A change that raises the house edge has a positive cost.",
            like=lambda rules, change: -_price(rules, change),
            credit=0.5,
        ),
        Mistake(
            "the edge for the cost",
            "That is the whole edge of the new table. How much of it was there before?",
            like=lambda rules, change: blackjack.house_edge(rules.replace(**change)),
        ),
    ],
    wrong=[{"rules.replace(**change)": "rules"}, {"**change": "change"}],
    hints=[
        "There are two tables, the one that you are given and the changed one. Each has an edge.",
        "Fill in the blanks.\n\ndef rule_cost(rules, change):\n    changed = rules.replace(___)\n"
        "    return house_edge(___) - house_edge(___)",
    ],
)
