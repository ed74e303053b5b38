# The web page's own checks. They need Node.js 20 and Chromium, on the PATH or named by CHROMIUM.

BROWSER_TOOLS := tests/browser/node_modules/.package-lock.json

.PHONY: test-browser lint-browser animation

$(BROWSER_TOOLS): tests/browser/package-lock.json
	cd tests/browser && npm ci --no-audit --no-fund

test-browser: programs $(BROWSER_TOOLS)
	node --test --test-concurrency=1 tests/browser/*.test.js

lint-browser: $(BROWSER_TOOLS)
	tests/browser/node_modules/.bin/biome ci --error-on-warnings
	tests/browser/node_modules/.bin/tsc --project tests/browser

# The README's opening picture.
animation: programs
	mkdir -p docs/images
	./safari render -o docs/images/solve.gif --id J9 puzzles/graded.data
