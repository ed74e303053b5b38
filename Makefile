# `make` leaves the executables in this folder. The other targets are in make/*.mk.

CARGO ?= cargo
PYTHON ?= python3
BUILD := $(or $(CARGO_TARGET_DIR),target)
PROGRAMS := $(basename $(notdir $(wildcard src/bin/*)))

.PHONY: all programs test clean
all: programs

# A copy and a rename, so that a program that is running can be replaced.
programs:
	$(CARGO) build --release --locked
	@for name in $(PROGRAMS); do cp $(BUILD)/release/$$name $$name.new && mv $$name.new $$name || exit 1; done

test:
	$(CARGO) test --workspace --locked

clean:
	rm -rf $(BUILD) $(PROGRAMS)

-include make/*.mk
