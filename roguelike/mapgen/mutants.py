"""Which of a level's monsters have a mutation."""

from roguelike.base.rng import Stream
from roguelike.content.mutations import Mutation, mutated
from roguelike.mapgen.plan import LevelPlan
from roguelike.mapgen.spawn_tables import spawn_table
from roguelike.model.actor import BYSTANDERS
from roguelike.model.level import Level

LEAST_CHANCE, CHANCE_PER_DEPTH, MOST_CHANCE = 3, 1, 25  # Percent, for each monster.


def mutate_some(level: Level, plan: LevelPlan, seed: int) -> None:
    """A squad gets at most one mutant, and a level no mutation twice. Vaults stay as drawn."""
    if plan.content.adventure:
        return
    rng = Stream(seed, f"mutants {plan.place.id}")
    unused = spawn_table(plan.content, Mutation, level.depth)
    chance = min(LEAST_CHANCE + CHANCE_PER_DEPTH * level.depth, MOST_CHANCE)
    squads_done = set[int]()
    for monster in level.monsters:
        kind, spared = monster.kind, plan.reserved.item(monster.cell) or monster.mind in BYSTANDERS
        if spared or monster.squad in squads_done or not rng.chance(chance):
            continue
        options = [
            (mutation, weight)
            for mutation, weight in unused
            if not mutation.misfit(kind) and (monster.squad or not mutation.in_company)
        ]
        if options:
            mutation = rng.weighted(options)
            unused.remove((mutation, mutation.weight))
            monster.become(mutated(kind, mutation))
            if monster.squad:
                squads_done.add(monster.squad)
