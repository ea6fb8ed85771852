"""`python -m exactgame` runs the command line."""

from exactgame.cli.main import main

if __name__ == "__main__":
    main(prog_name="exactgame")
