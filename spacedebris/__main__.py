"""Where the program starts."""

import atexit
import gc


def main() -> None:
    atexit.register(gc.freeze)  # or Python spends up to a second tidying memory that it is about to give back
    try:
        from spacedebris.cli.main import run

        run()
    except KeyboardInterrupt:  # while it was still loading
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
