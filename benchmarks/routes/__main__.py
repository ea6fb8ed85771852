"""Time every route on and off, and print the gains as the rows of a table."""

import pkgutil
import sys
from importlib import import_module

import benchmarks.routes
from benchmarks.timing import timed


def main(names: list[str]) -> None:
    found = pkgutil.iter_modules(benchmarks.routes.__path__)
    for name in names or [module.name for module in found if module.name != "__main__"]:
        for route in import_module(f"benchmarks.routes.{name}").ROUTES:
            route.prepare()()  # loads the libraries
            quick, answer = timed(route.prepare())
            with route.off():
                slow, plain_answer = timed(route.prepare())
            if answer != plain_answer:
                sys.exit(f"{route.name}: the answer depends on the route")
            print(f"| {route.name} | {route.work} | {slow / quick:,.1f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
