// The layout of a worksheet. All of its words and numbers come from content.py.
#let data = json(bytes(sys.inputs.content))
#let chinese = ("Noto Sans CJK SC", "Noto Sans CJK TC")
#let traditional = data.language == "zh-Hant"
#let grey = luma(35%)

#set document(title: data.title, date: none)
#set text(
  font: ("Noto Sans", ..if traditional { chinese.rev() } else { chinese }),
  lang: data.language.slice(0, 2),
  region: if traditional { "tw" },
  size: 10.5pt,
  ligatures: false,
  hyphenate: false,
)
#set page(
  paper: data.paper,
  margin: (x: 17mm, top: 15mm, bottom: 20mm),
  footer: context {
    set text(size: 7pt, fill: grey)
    grid(columns: (1fr, auto), gutter: 8mm, data.footer, counter(page).display())
  },
)

// These marks cannot be seen, but a fraction that is copied or read aloud keeps its meaning.
#let unseen(mark) = box(width: 0pt, text(size: 0.1pt, fill: white, mark))

#let formula(parts) = for part in parts {
  if type(part) == str {
    part
  } else if "raised" in part {
    box(baseline: -0.45em, text(size: 0.72em, unseen("^(") + formula(part.raised) + unseen(")")))
  } else if "root" in part {
    let sign = curve(stroke: 0.05em, curve.move((0em, 0.5em)), curve.line((0.12em, 0.42em)),
      curve.line((0.27em, 0.9em)), curve.line((0.5em, 0em)))
    box(inset: (left: 0.1em), unseen("sqrt(") + box(
      inset: (left: 0.5em), place(top + left, dx: -0.5em, dy: -0.18em, sign)
      + box(stroke: (top: 0.05em), outset: (top: 0.18em), inset: (x: 0.08em), formula(part.root)),
    ) + unseen(")"))
  } else {
    box(baseline: 50% - 0.36em, inset: (x: 1pt), grid(
      align: center,
      inset: (x: 1.5pt, y: 2.2pt),
      unseen("((") + formula(part.top) + unseen(")/("),
      grid.hline(stroke: 0.5pt),
      formula(part.bottom) + unseen("))"),
    ))
  }
}

#let stars(level) = text(font: chinese, size: 8.5pt, "★" * level + "☆" * (5 - level))

#let card(value, index, width) = box(
  width: width, height: width * 1.36, radius: width * 0.11, stroke: 0.7pt,
  {
    if data.suits {
      let suit = text(font: chinese, size: width * 0.2, ("♠", "♡", "♣", "♢").at(calc.rem(index, 4)))
      place(top + left, dx: width * 0.07, dy: width * 0.1, pdf.artifact(suit))
      place(bottom + right, dx: -width * 0.07, dy: -width * 0.1, pdf.artifact(rotate(180deg, suit)))
    }
    let size = calc.min(width * 0.5, width * 1.4 / value.clusters().len())
    place(center + horizon, text(size: size, weight: "bold", value))
  },
)

#let hand(cards, width) = if data.style == "cards" {
  stack(dir: ltr, spacing: width * 0.14, ..cards.enumerate().map(((i, c)) => card(c, i, width)))
} else {
  let size = calc.min(calc.max(width * 0.42, 11pt), 86mm / cards.join("  ").clusters().len())
  text(size: size, weight: "bold", cards.join("\u{2003}"))
}

#let blank = box(width: 1fr, stroke: (bottom: 0.5pt), height: 0.8em, baseline: 2pt)

#let masthead(aside) = {
  // The Chinese fonts come in one weight, so an outline makes them bold.
  show regex("\\p{Han}+"): set text(stroke: 0.025em)
  grid(
    columns: (1fr, auto), gutter: 6mm, align: bottom,
    text(size: if data.title.len() > 60 { 14pt } else { 21pt }, weight: "bold", data.title),
    text(size: 12pt, weight: "bold", aside),
  )
  v(-1mm)
  line(length: 100%, stroke: 1.2pt)
}

#let introduction = block(width: 100%, inset: 3.5mm, radius: 2mm, stroke: 0.5pt + grey, {
  data.rules
  v(-0.5mm)
  grid(
    columns: 3, gutter: 5mm, align: horizon,
    strong(data.example-label),
    hand(data.example.cards, if data.style == "cards" { 7.5mm } else { 9mm }),
    text(size: 12pt, formula(data.example.answer)),
  )
})

#let question(number, problem) = grid(
  columns: (9mm, 1fr), rows: (auto, 1fr),
  text(weight: "bold", size: 10pt, fill: grey)[#number.],
  grid(
    columns: (1fr, auto),
    hand(problem.cards, if data.style == "cards" {
      calc.min(12mm, 50mm / problem.cards.len())
    } else { 12mm }),
    stars(problem.level),
  ),
  [],
  align(bottom, [#blank #text(size: 12pt, weight: "bold")[\= #problem.target]]),
)

#let questions(version) = {
  let rows = if data.style == "cards" { 5 } else { 10 }
  let cells = version.problems.enumerate(start: 1).map(((n, problem)) => question(n, problem))
  for (index, cells) in cells.chunks(2 * rows).enumerate() {
    let head = if index == 0 {
      masthead(version.name)
      v(3mm)
      grid(columns: (2fr, 1fr, 1fr), gutter: 6mm, ..data.blanks.map(label => [#label #blank]))
      v(1mm)
      introduction
    } else {
      text(fill: grey)[#data.title #h(1fr) #version.name]
      v(-1mm)
      line(length: 100%, stroke: 0.5pt + grey)
    }
    page(grid(
      columns: (1fr, 1fr), rows: (auto, ..(1fr,) * rows), column-gutter: 10mm,
      row-gutter: if data.style == "cards" { 8.5mm } else { 5mm },
      grid.cell(colspan: 2, head),
      ..cells,
    ))
  }
}

#let answers(number, problem) = grid.cell(breakable: false, grid(
  columns: (11mm, 1fr), row-gutter: 2.2mm,
  strong[#number.],
  [#strong(problem.cards.join("\u{2002}")) #if data.own-targets [→ #strong(problem.target)] #h(1fr) #text(size: 8.5pt, fill: grey, problem.count)
    #stars(problem.level)],
  ..problem.answers.map(answer => ([], formula(answer))).flatten(),
))

#let key(version) = page({
  set text(size: 10pt)
  masthead((data.key-label, version.name).filter(label => label != "").join(" · "))
  text(size: 9pt, fill: grey, data.key-note)
  grid(
    columns: (1fr, 1fr), column-gutter: 10mm, inset: (y: 2.3mm),
    stroke: (bottom: 0.3pt + luma(70%)),
    ..version.problems.enumerate(start: 1).map(((n, problem)) => answers(n, problem)),
  )
})

#for version in data.versions { questions(version) }
#for version in data.versions { key(version) }
