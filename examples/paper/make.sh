#!/bin/sh
# From one sweep to paper.pdf. It needs pdflatex with booktabs. Any arguments go to the sweep.
set -eu
cd "$(dirname "$0")"
plyground() { command "${PLYGROUND:-plyground}" "$@"; }

plyground sweep study.toml --out results --no-plots "$@"

figure() { plyground plot results --title '' --font-size 8 --x d --x-label 'Search depth d (frames)' "$@"; }
figure --y win --y-label 'Levels won' --by agent --by-label '' --where difficulty=6,k=6 --size 3.1x2.2in --out curves.pdf
figure --y win --y-label 'Levels won' --by k --by-label 'Frames between branchings, k' \
  --rows agent --columns difficulty --size 6.5x3.4in --out panels.pdf
figure --y stalled --y-label 'Runs stalled' --by k --by-label 'k (frames)' --kind heatmap \
  --where agent=lookahead,difficulty=6 --size 3.1x1.8in --out heatmap.pdf

plyground table results --metric win --rows d --columns agent --where difficulty=6,k=6 --format latex >table.tex
plyground compare results --a agent=steady --b agent=lookahead --where 'd>=36' --format latex >contrast.tex

# The second run fills in the references.
pdflatex -halt-on-error -interaction batchmode paper.tex
pdflatex -halt-on-error -interaction batchmode paper.tex
