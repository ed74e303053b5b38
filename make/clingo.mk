# Where clingo is missing, `make` and `make test` install its makers' wheel in the build folder.
# `make clingo-wheel` does so in any case. `unblock` looks there before it looks on the PATH.

SET_UP_CLINGO = PYTHON='$(PYTHON)' scripts/set-up-clingo.sh

.PHONY: clingo clingo-if-possible clingo-wheel
all: clingo-if-possible
test: clingo

clingo:
	@$(SET_UP_CLINGO) --if-missing '$(BUILD)/clingo'

clingo-if-possible:
	@$(SET_UP_CLINGO) --if-missing '$(BUILD)/clingo' || \
		echo 'warning: no clingo could be set up, so unblock will use its built-in search' >&2

clingo-wheel:
	@$(SET_UP_CLINGO) '$(BUILD)/clingo'
