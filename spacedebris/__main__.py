from spacedebris.cli.main import run

run()
