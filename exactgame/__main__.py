"""The process behind `exactgame` and `python -m exactgame`."""

import gc
import sys

from exactgame.cli.status import Status


def run() -> None:
    # Modules, tables and certificates are large and hold few cycles: collecting often only costs.
    gc.set_threshold(100_000)
    try:
        from exactgame.cli.main import main

        main(prog_name="exactgame")
    except KeyboardInterrupt:  # while the program is still loading
        sys.exit(Status.INTERRUPTED)
    except Exception as fault:
        # The interpreter's own status for this is 1, which a script would take for a refutation.
        sys.excepthook(type(fault), fault, fault.__traceback__)
        print("error: this is a fault in exactgame; please report it", file=sys.stderr)
        sys.exit(Status.UNDECIDED)
    finally:
        gc.freeze()  # nor need the collector search the results while the process is ending


if __name__ == "__main__":
    run()
