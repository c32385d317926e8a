"""What to tell a GM whose line is no consequence."""

from engine.names import name_key


def usage(line: str) -> str:
    examples = {
        "timer": "“timer Bomb starts 3”, “timer Bomb +1” or “timer Bomb stops”",
        "time": "“time passes 3” or “two hours go by”",
        "scene": "“scene guards = 1d4” or “scene guards -1”",
        "stage": "“stage Ambush begins”",
        "noise": "“noise 2 in Hall”",
        "lock": "“lock Yard to Hall”",
        "unlock": "“unlock Yard to Hall”",
    }
    usual = "“Ash health -2”, “Ash is stunned for 2” or “Ash gains 2 Rope”"
    return (
        f"That is not a consequence. Write one like {examples.get(name_key(line).partition(' ')[0], usual)}."
    )
