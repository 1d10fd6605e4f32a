from roguelike.model.world import World


def check_world(world: World) -> None:
    pass
