#!/usr/bin/env bash
# Formats, lints and type-checks the web page, builds the static site, and plays them in Chromium, Firefox and WebKit.
source .ci/common.sh

needs "${CHROMIUM:-chromium}" chromium
needs "${FIREFOX:-firefox-esr}" firefox-esr
needs WebKitWebDriver webkit2gtk-driver
needs xvfb-run xvfb
needs xauth xauth
needs npm nodejs npm

make lint-browser lint-site test-browser
for name in safari-rush fastrand; do
    grep -q "^$name " "$build/site/licences.txt" || fail "the site has no notice for $name"
done
