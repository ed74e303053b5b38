// The report's tables and pictures.

#let results = json("../bench/results.json")

#let all-nodes(run) = run.nodes + run.heuristic_nodes
#let grouped(number) = str(calc.round(number)).rev().clusters().chunks(3).map(array.join).join(",").rev()
#let fixed(number, digits) = {
  let (whole, ..rest) = str(calc.round(number, digits: digits)).split(".")
  let fraction = rest.at(0, default: "")
  whole + "." + fraction + "0" * (digits - fraction.len())
}
#let successors(run) = fixed(run.generated / run.nodes, 1)
#let ruled(..heads) = arguments(
  stroke: none,
  inset: (x: 6pt, y: 3.2pt),
  table.hline(),
  table.header(..heads.pos().map(strong)),
  table.hline(stroke: 0.5pt),
)
#let numbers = (column, _) => if column == 0 { left } else { right }

#let sets-table = table(
  columns: 8,
  align: numbers,
  ..ruled([Set], [Nodes], [BFS nodes], [Mean $h$], [Time (s)], [BFS (s)], [Speed-up], [MB]),
  ..for (name, (default, baseline, ..)) in results.sets {
    (
      name,
      grouped(all-nodes(default)),
      grouped(baseline.nodes),
      fixed(default.mean_h, 1),
      fixed(default.seconds, 3),
      fixed(baseline.seconds, 1),
      grouped(baseline.seconds / default.seconds),
      str(default.megabytes),
    )
  },
  table.hline(),
)

#let ablation-table = {
  let names = ("cards", "vast", "fiendish")
  let variants = results.sets.vast.variants.keys()
  let cells(run) = if run == none { ([–],) * 3 } else {
    (grouped(all-nodes(run) / 1000), fixed(run.mean_h, 1), fixed(run.seconds, 2))
  }
  table(
    columns: 10,
    align: numbers,
    stroke: none,
    inset: (x: 6pt, y: 3.2pt),
    table.hline(),
    [], ..names.map(name => table.cell(colspan: 3, align: center, strong(name))),
    [], ..([Nodes], [$h$], [Time]) * 3,
    table.hline(stroke: 0.5pt),
    [default], ..names.map(name => cells(results.sets.at(name).default)).flatten(),
    ..for variant in variants {
      (variant, ..names.map(name => cells(results.sets.at(name).variants.at(variant, default: none))).flatten())
    },
    table.hline(),
  )
}

#let scatter = {
  let (width, height) = (12.5cm, 6cm)
  let (left, right, top) = (3, 8, 6)
  let x(power) = (power - left) / (right - left) * width
  let y(power) = height - (power - 1) / (top - 1) * height
  let at(dx, dy, body) = place(dx: dx - 2cm, dy: dy - 1cm, box(width: 4cm, height: 2cm, align(center + horizon, body)))
  let marks = (
    cards: circle(radius: 2pt, fill: rgb("#0072b2")),
    deep: circle(radius: 2.3pt, stroke: 1pt + rgb("#009e73")),
    vast: square(size: 4.5pt, fill: rgb("#e69f00")),
    fiendish: polygon.regular(vertices: 3, size: 7pt, fill: rgb("#d55e00")),
  )
  set text(9pt)
  pad(left: 1.3cm, bottom: 1cm, box(width: width, height: height, stroke: 0.5pt, {
    set align(start)
    for gap in (1, 2, 3) {
      let (from, to) = (calc.max(left, 1 + gap), calc.min(right, top + gap))
      place(line(start: (x(from), y(from - gap)), end: (x(to), y(to - gap)), stroke: 0.5pt + luma(170)))
    }
    for power in range(left, right + 1) { at(x(power), height + 0.3cm, $10^#power$) }
    for power in range(1, top + 1) { at(-0.4cm, y(power), $10^#power$) }
    at(width / 2, height + 0.8cm)[Breadth-first search]
    at(-1.1cm, height / 2, rotate(-90deg)[`safari`])
    for (row, (name, mark)) in marks.pairs().enumerate() {
      at(0.5cm, 0.45cm + row * 0.42cm, mark)
      place(dx: 0.8cm, dy: 0.33cm + row * 0.42cm, name)
      for (theirs, ours) in results.sets.at(name).nodes_each { at(x(calc.log(theirs)), y(calc.log(ours)), mark) }
    }
  }))
}

#let split-picture = {
  let cell = 0.5cm
  let piece(row, col, rows, cols, colour, name) = place(dx: col * cell + 1.5pt, dy: row * cell + 1.5pt, rect(
    width: cols * cell - 3pt,
    height: rows * cell - 3pt,
    radius: 3pt,
    inset: 0pt,
    fill: colour,
    align(center + horizon, text(9pt, emph(name))),
  ))
  let board(..pieces) = box({
    set align(start)
    grid(columns: (cell,) * 4, rows: (cell,) * 4, stroke: 0.4pt + luma(190))
    pieces.pos().map(each => place(top + left, each)).join()
  })
  let rover = piece(1, 0, 2, 2, rgb("#f0c060"), "rover")
  let (a, b) = (piece(1, 2, 2, 1, rgb("#9cc8e8"), "a"), piece(3, 1, 1, 2, rgb("#9fd8c0"), "b"))
  grid(columns: 5, gutter: 0.6cm, align: horizon, board(rover, a, b), [becomes], board(rover, a), [and], board(rover, b))
}
