# make        builds .venv/, with every extra and benchmark peer
# make run    opens the game; with no display, runs the demo
# make test   runs every check
# make bench  measures speed and size, for docs/performance.md
# make dist   builds stand-alone games in dist/; PACK=FOLDER chooses the pack

BIN := .venv/bin
READY := .venv/.ready
SOURCE := everwhen domain content events storage replay render alembic/everwhen_migrations

.PHONY: all run test bench dist

all: $(READY)
	@$(BIN)/python -m compileall -q $(SOURCE)

$(READY): pyproject.toml
	@sh scripts/make-venv.sh
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@

run: all
	@sh scripts/system-packages.sh play
	@if [ -n "$$DISPLAY" ] || [ "$$(uname)" = Darwin ]; then $(BIN)/everwhen play; \
	else echo "There is no display, so this runs 'everwhen demo' instead of the game."; \
	$(BIN)/everwhen demo; fi

test: all
	@sh scripts/system-packages.sh test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --quiet --numprocesses 2 --dist worksteal

bench: all
	@sh scripts/system-packages.sh play
	$(BIN)/python -m benchmarks $(ARGS)

dist: all
	@sh scripts/system-packages.sh fonts
	$(BIN)/everwhen dist $(if $(PACK),"$(PACK)") $(ARGS)
