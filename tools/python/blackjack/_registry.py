"""Tells Gymnasium of the environments, if it is installed."""
import importlib.util
import warnings

from .rules import PRESETS


def register() -> None:
    if not importlib.util.find_spec("gymnasium"):
        return
    import gymnasium

    if gymnasium.__version__.startswith(("0.", "1.0.")):
        warnings.warn("blackjack's environments need Gymnasium 1.1 or later, "
                      f"and this is {gymnasium.__version__}", stacklevel=2)
        return
    for preset in PRESETS:
        # The two usual wrappers would double the time of a step. The
        # environment keeps its own order, and the tests run the checker.
        gymnasium.register(
            f"blackjack/{preset.title()}-v0", "blackjack.env:BlackjackEnv",
            vector_entry_point="blackjack.vector_env:BlackjackVectorEnv",
            kwargs={"rules": preset}, order_enforce=False,
            disable_env_checker=True)
