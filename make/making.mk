# The test of the GNU parallel recipe, and the benchmark of the census and the generator.

FIND_PARALLEL := scripts/find-parallel.sh $(BUILD)/parallel
TEST_PARALLEL := $(CARGO) test --workspace --locked --test making -- --ignored

.PHONY: test-parallel test-parallel-if-available bench-making

test: test-parallel-if-available

test-parallel:
	folder=$$($(FIND_PARALLEL)) && PATH="$$folder:$$PATH" $(TEST_PARALLEL)

test-parallel-if-available:
	@if folder=$$($(FIND_PARALLEL)); then PATH="$$folder:$$PATH" $(TEST_PARALLEL); else \
	    echo 'NOT TESTED: scripts/census.sh, since GNU parallel is missing and could not be fetched.' \
	        'Install it and run `make test-parallel`.' >&2; fi

bench-making: programs
	$(PYTHON) scripts/bench-making.py
