#!/usr/bin/env bash
# Plots GIF size against closeness, for mode13 beside gifski, ffmpeg and gifsicle.
# Closeness is the PSNR of the error after a 3x3 binomial blur, which gives dither its due.
set -euo pipefail
export LC_ALL=C

if (($# < 2)); then
  echo "usage: [SIZE=640x360] [FRAMES=60] $0 PLOT.svg SCENE..." >&2
  exit 2
fi
plot=$1
shift
mode13=${MODE13:-$(dirname "$0")/../build/mode13}
size=${SIZE:-640x360}
frames=${FRAMES:-60}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The blur is linear, so blurring both pictures, in 16 bits, blurs their difference.
closeness() {
  local kernel='1 2 1 2 4 2 1 2 1'
  local blur="format=gbrp,format=gbrp16le,convolution=$kernel:$kernel:$kernel:$kernel:0.0625:0.0625:0.0625"
  ffmpeg -nostdin -i "$1" -f rawvideo -pix_fmt rgba -s "$size" -r 25 -i "$work/frames.rgba" \
    -lavfi "[0]fps=25,${blur}[a];[1]${blur}[b];[a][b]psnr" -f null - 2>&1 |
    sed -n 's/.* average:\([0-9.inf]*\) .*/\1/p'
}

# record TOOL SETTING: adds a line for the GIF that was just written.
record() {
  printf '%s\t%s\t%d\t%s\n' "$1" "$2" "$(($(wc -c <"$work/out.gif") / 1024))" "$(closeness "$work/out.gif")"
}

measure() {
  local quality dither loss
  rm -rf "$work/frames"
  "$mode13" render "$1" -q --size "$size" --scale 1 --fps 25 --frames "$frames" -o "$work/frames/"
  "$mode13" encode "$work/frames" -q -o - --format rgba >"$work/frames.rgba"
  "$mode13" encode "$work/frames" -q --fps 25 -o "$work/out.gif"
  record default -
  for quality in 97 88 72 52 28; do
    "$mode13" encode "$work/frames" -q --fps 25 --quality "$quality" -o "$work/out.gif"
    record mode13 "$quality"
  done
  for quality in 100 90 70; do
    gifski -q --fps 25 -W "${size%x*}" -Q "$quality" -o "$work/out.gif" "$work"/frames/*.png
    record gifski "$quality"
  done
  for dither in sierra2_4a none; do
    ffmpeg -nostdin -v error -y -f rawvideo -pix_fmt rgba -s "$size" -r 25 -i "$work/frames.rgba" \
      -vf "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=$dither" "$work/out.gif"
    record ffmpeg "$dither"
  done
  mv "$work/out.gif" "$work/undithered.gif"
  for loss in 10 30 80; do
    gifsicle -w -O3 --lossy="$loss" "$work/undithered.gif" -o "$work/out.gif"
    record gifsicle "$loss"
  done
}

# Adds to each peer's line the size of mode13's file at that closeness, as a share of the peer's.
compare() {
  awk -F '\t' -v OFS='\t' '
    $1 == "mode13" && $4 != "inf" { n++; kib[n] = $3; db[n] = $4 }
    {
      share = "-"
      for (i = 2; i <= n && $1 != "mode13"; i++) {
        if ($4 <= db[i - 1] && $4 > db[i]) {
          along = ($4 - db[i]) / (db[i - 1] - db[i])
          share = sprintf("%.2f", kib[i] * (kib[i - 1] / kib[i]) ^ along / $3)
        }
      }
      print $1, $2, $3, $4 == "inf" ? "exact" : sprintf("%.1f", $4), share
    }'
}

columns=$(($# < 3 ? $# : 3))
rows=$((($# + columns - 1) / columns))
cat >"$work/plot" <<END
set terminal svg size $((320 * columns)),$((280 * rows)) font "sans,11" background "white" noenhanced
set multiplot layout $rows,$columns
set xlabel "KiB"; set ylabel "closeness, dB"; set key bottom right samplen 1; set grid
set xtics font "sans,8"
only(tool) = strcol(1) eq tool && strcol(4) ne "exact" ? column(4) : NaN
END
printf 'tool\tsetting\tKiB\tdB\tmode13 size\n'
count=0
for scene in "$@"; do
  name=$(basename "$scene" .json)
  echo "# $name"
  table=$((++count)).tsv
  measure "$scene" | compare | tee "$work/$table"
  cat >>"$work/plot" <<END
set title "${name//[^[:alnum:] ._-]/_}"
plot "$table" using 3:(only("mode13")) with linespoints lw 2 pt 7 ps 0.5 lc "#d62728" title "--quality", \\
  "" using 3:(only("default")) with points pt 13 lc "#d62728" title "default", \\
  "" using 3:(only("gifski")) with linespoints pt 5 ps 0.5 lc "#1f77b4" title "gifski", \\
  "" using 3:(only("ffmpeg")) with points pt 9 ps 0.7 lc "#2ca02c" title "ffmpeg", \\
  "" using 3:(only("gifsicle")) with linespoints pt 11 ps 0.7 lc "#7f7f7f" title "gifsicle"
unset key
END
done
(cd "$work" && gnuplot plot) >"$plot"
