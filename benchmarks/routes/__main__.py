"""Time every route on and off, and print the gains as the rows of a table."""

import pkgutil
import sys
from importlib import import_module
from time import process_time

import benchmarks.routes
from benchmarks.routes import Route

# A short job is repeated until this much time has passed, and its best run counts.
SECONDS = 0.3


def timed(route: Route) -> tuple[float, object]:
    job, times = route.prepare(), []
    while sum(times) < SECONDS:
        start = process_time()
        answer = job()
        times.append(process_time() - start)
    return min(times), answer


def main(names: list[str]) -> None:
    found = pkgutil.iter_modules(benchmarks.routes.__path__)
    for name in names or [module.name for module in found if module.name != "__main__"]:
        for route in import_module(f"benchmarks.routes.{name}").ROUTES:
            route.prepare()()  # loads the libraries
            quick, answer = timed(route)
            with route.off():
                slow, plain_answer = timed(route)
            if answer != plain_answer:
                sys.exit(f"{route.name}: the answer depends on the route")
            print(f"| {route.name} | {route.work} | {slow / quick:,.1f} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
