#!/usr/bin/env bash
# Remakes this folder from Nunito ExtraBold (https://github.com/googlefonts/nunito), whose licence is OFL.txt.
# Needs `pip install fonttools brotli`. Usage: subset.sh Nunito-ExtraBold.ttf
set -euo pipefail
folder=$(dirname "$0")
# Without kerning or ligatures, a line is exactly as wide as its letters together.
options=(--layout-features= --no-hinting --notdef-outline '--name-IDs=0,1,2,5,13,14' '--drop-tables+=GDEF,GPOS,GSUB,STAT')
western=20-7E,A0-FF,2013,2014,2018,2019,201C,201D,2026,20AC

# For measuring lines, and for PNG, GIF and PDF: also Latin Extended-A, Romanian, Cyrillic and Vietnamese.
pyftsubset "$1" "${options[@]}" --unicodes="$western,100-17F,1A0,1A1,1AF,1B0,218-21B,400-45F,490,491,1EA0-1EF9" \
    --output-file="$folder/nunito.ttf"
python3 "$folder/tabulate.py"
# Every SVG file carries this one, so it is smaller. A browser has its own fonts for the rest.
pyftsubset "$1" "${options[@]}" --unicodes="$western" --flavor=woff2 --output-file="$folder/nunito.woff2"
