# The benchmark, the report that draws on it, and the source archive.

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
DIST := safari-rush-$(VERSION)
TYPST ?= $(or $(shell command -v typst),$(BUILD)/typst/bin/typst)

.PHONY: bench report dist

bench: programs
	$(PYTHON) bench/run.py
	$(PYTHON) bench/tables.py

$(BUILD)/typst/bin/typst:
	@command -v micromamba >/dev/null || \
		{ echo 'make report needs Typst on the PATH, or micromamba to fetch it' >&2; exit 1; }
	micromamba create -q -y -p $(abspath $(BUILD)/typst) -c conda-forge typst

report: $(TYPST)
	$(TYPST) compile --root . --ignore-system-fonts report/report.typ report/report.pdf

dist:
	git archive --prefix=$(DIST)/ -o $(DIST).tar.gz HEAD
