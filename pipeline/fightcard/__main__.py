import os
import sys

if __name__ == "__main__":
    # `python -m` puts this folder on the path, where a league's file could pass for a module or an installed game.
    if not sys.flags.safe_path and sys.path[0] == os.getcwd():  # noqa: PTH109
        del sys.path[0]

    from fightcard.cli.main import main

    main()
