"""Where the program starts."""


def main() -> None:
    try:
        from spacedebris.cli.main import run

        run()
    except KeyboardInterrupt:  # while it was still loading
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
