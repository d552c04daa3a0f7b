// The layout of a worksheet. All of its words and numbers come from content.py.
#import "common.typ": chinese, data, formula, grey, styled, unseen
#show: styled
// Slips show their answers in the way that this says.
#set document(keywords: if data.steps { "answers steps" } else { "answers line" })

// The command would tell a pupil the level and the way to the key, so only the key has it.
#let footer(command) = context {
  set text(size: 7pt, fill: grey)
  // A command that broke into two lines could not be copied, so a long one is set smaller.
  let fit = calc.min(1, (page.width - 35mm) / calc.max(1mm, measure(data.command).width))
  stack(
    spacing: 1.6mm,
    box(width: 120%, text(size: 7pt * fit, command)),
    [#data.release #h(1fr) #counter(page).display()],
  )
}
#set page(paper: data.paper, margin: (x: 17mm, top: 15mm, bottom: 20mm), footer: footer(""))

#if data.attachment.text != "" {
  pdf.attach(data.attachment.name, bytes(data.attachment.text), mime-type: "text/csv")
}

#let stars(level) = if data.stars {
  text(font: chinese, size: 8.5pt, "★" * level + "☆" * (5 - level))
}

#let face(value, size) = if "/" in value {
  let (top, bottom) = value.split("/")
  text(size: size * 0.72, formula(((top: (top,), bottom: (bottom,)),)))
} else { text(size: size, value) }

#let card(value, index, width) = box(
  width: width, height: width * 1.36, radius: width * 0.11, stroke: 0.7pt,
  {
    if data.suits {
      let suit = text(font: chinese, size: width * 0.2, ("♠", "♡", "♣", "♢").at(calc.rem(index, 4)))
      place(top + left, dx: width * 0.07, dy: width * 0.1, pdf.artifact(suit))
      place(bottom + right, dx: -width * 0.07, dy: -width * 0.1, pdf.artifact(rotate(180deg, suit)))
    }
    let length = calc.max(..value.split("/").map(part => part.clusters().len()))
    place(center + horizon, strong(face(value, calc.min(width * 0.5, width * 1.4 / length))))
  },
)

#let hand(cards, width) = if data.style != "numbers" {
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

#let qr(code) = {
  let size = str(code.size)
  let drawing = ("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 ", size, " ", size, "'>",
    "<path d='", code.path, "'/></svg>")
  align(center, stack(
    image(bytes(drawing.join()), format: "svg", width: calc.max(30mm, code.size * 0.45mm)),
    text(size: 7pt, fill: grey, data.scan),
  ))
}

#let with-qr(version, body) = if version.qr == none { body } else {
  grid(columns: (1fr, auto), gutter: 3mm, body, qr(version.qr))
}

// A long name is set smaller, so that it stays on its line.
#let signed(pupil) = box(width: 1fr, stroke: (bottom: 0.5pt), outset: (bottom: 3pt), layout(room => {
  let name(size) = text(size: size, weight: "bold", pupil)
  let fit = calc.min(1, 0.97 * room.width / measure(name(12pt)).width)
  box(width: 110%, name(12pt * fit))
}))

#let introduction(version) = with-qr(version, {
  masthead(version.name)
  v(3mm)
  let pupil = version.at("pupil", default: "")
  let blanks = data.blanks.map(label => [#label #blank])
  if pupil != "" { blanks.at(0) = [#data.blanks.first() #signed(pupil)] }
  let group = version.at("group", default: "")
  if group != "" { blanks.at(1) = [#data.blanks.at(1) #signed(group)] }
  grid(columns: (if pupil == "" { 2fr } else { 3fr }, if group == "" { 1fr } else { 1.6fr }, 1fr), gutter: 6mm, align: bottom, ..blanks)
  v(1mm)
  block(width: 100%, inset: 3.5mm, radius: 2mm, stroke: 0.5pt + grey, {
    data.rules
    v(-0.5mm)
    if data.range {
      align(center, hand(version.problems.first().cards, 12mm))
    } else if data.example != none {
      grid(
        columns: 3, gutter: 5mm, align: horizon,
        strong(data.example-label),
        hand(data.example.cards, if data.style == "cards" { 7.5mm } else { 9mm }),
        text(size: if data.steps { 10pt } else { 12pt }, formula(data.example.answer)),
      )
    }
  })
})

#let continued(version) = {
  let cards = if data.range { version.problems.first().cards.join("\u{2002}") }
  text(fill: grey)[#data.title #h(1fr) #strong(cards) #h(1fr) #version.at("pupil", default: "") #version.name]
  v(-1mm)
  line(length: 100%, stroke: 0.5pt + grey)
}

#let numbered(version) = version.problems.enumerate(start: 1)

// □ ○ □ = □ for each step. The last box holds the target.
#let boxes(problem) = {
  let slot(body) = box(width: 12mm, height: 7.6mm, stroke: 0.6pt, radius: 1mm, align(center + horizon, body))
  let count = calc.max(1, problem.cards.len() - 1)
  let lines = range(1, count + 1).map(step => (
    slot[], circle(radius: 3.3mm, stroke: 0.6pt), slot[], [=],
    slot(if step == count and data.uses-all { strong(problem.target) }),
  ))
  if problem.first_step != none {
    let (left, sign, right, result) = problem.first_step.boxes.map(value => {
      text(size: calc.min(11pt, 50pt / value.clusters().len()), value)
    })
    let ring = circle(radius: 3.3mm, stroke: 0.6pt, inset: 0pt, align(center + horizon, sign))
    lines.at(0) = (slot(left), ring, slot(right), [=], slot(result))
  }
  if not data.uses-all { lines.at(-1).at(-1) += place(horizon, dx: 13mm, box(width: 20mm, strong[→ #problem.target])) }
  grid(columns: 5, column-gutter: 1.6mm, row-gutter: 1.4mm, align: horizon, ..lines.flatten())
}

// Stars would say which tier a pupil has.
#let pupil-stars(level) = if not data.tiered { stars(level) }

#let first-step(problem) = if problem.first_step != none {
  text(size: 9pt)[#text(fill: grey, data.first-step-label) #formula(problem.first_step.line)]
}

#let question(number, problem) = grid(
  columns: (9mm, 1fr), rows: (auto, 1fr),
  text(weight: "bold", size: 10pt, fill: grey)[#number.],
  grid(
    columns: (1fr, auto),
    hand(problem.cards, if data.style == "cards" {
      calc.min(12mm, 50mm / problem.cards.len())
    } else { 12mm }),
    pupil-stars(problem.level),
  ),
  [],
  if data.steps { pad(top: 2.2mm, boxes(problem)) } else {
    place(top + left, dy: 2mm, first-step(problem))
    align(bottom, [#blank #text(size: 12pt, weight: "bold")[\= #problem.target]])
  },
)

#let target-line(number, problem) = align(bottom, grid(
  columns: (9mm, 1fr, 13mm), column-gutter: (0mm, 1.5mm), align: bottom,
  if str(number) != problem.target { text(size: 8pt, fill: grey)[#number.] },
  blank,
  box(width: 200%, text(size: 12pt, weight: "bold")[\= #problem.target]),
))

#let questions(version) = {
  let (rows, gap) = if data.range { (17, 2mm) } else if data.steps {
    // As many rows as fit below the introduction.
    let most = calc.max(..version.problems.map(problem => problem.cards.len()))
    let height = 9 * calc.max(1, most - 1) + if data.style == "cards" { 21 } else { 11 }
    (calc.quo(if version.qr == none { 200 } else { 194 }, height), 3mm)
  } else if data.style == "cards" {
    (5, 8.5mm)
  } else { (10, 5mm) }
  let cells = numbered(version).map(pair => (if data.range { target-line } else { question })(..pair))
  for (index, cells) in cells.chunks(2 * rows).enumerate() {
    page(grid(
      columns: (1fr, 1fr), rows: (auto, ..(1fr,) * rows), column-gutter: 10mm, row-gutter: gap,
      grid.cell(colspan: 2, if index == 0 { introduction(version) } else { continued(version) }),
      ..cells,
    ))
  }
}

#let solutions(problem) = if problem.answers == () {
  (if data.range [#problem.target: #data.no-answer] else { data.no-answer },)
} else { problem.answers.map(formula) }

#let puzzle(problem) = strong({
  problem.cards.join(if problem.cards.len() > 4 { " " } else { "\u{2002}" })
  if data.own-targets [ → #problem.target]
})

#let unbroken-steps(answer) = {
  let comma = ",\u{2003}"
  answer.split(comma).map(step => box(formula(step))).join(comma)
}

// Each idea's last step comes first, since a teacher looks for that in a pupil's answer.
#let ideas(problem) = if problem.answers == () { data.no-answer } else {
  pad(y: -1.1mm, grid(
    columns: (auto, 1fr), align: horizon,
    inset: (x, y) => (left: x * 2mm, right: (1 - x) * 2mm, y: 1.1mm),
    grid.vline(x: 1, stroke: 0.4pt + grey),
    ..problem.last_steps.zip(problem.answers).map(((last, whole)) => (
      strong(formula(last)) + unseen(":"),
      if data.steps { text(size: 8.5pt, unbroken-steps(whole)) } else { formula(whole) },
    )).flatten(),
  ))
}

// Many ideas with fractions may be taller than a page.
#let answers(number, problem) = grid.cell(breakable: problem.answers.len() > 10, grid(
  columns: (9mm, 1fr), row-gutter: 2.2mm,
  strong[#number.],
  ..if data.range { solutions(problem) } else {(
    grid(
      columns: (1fr, auto), align: bottom,
      text(size: if problem.cards.len() > 4 { 8.5pt } else { 10pt }, puzzle(problem)),
      [#text(size: 8pt, fill: grey, problem.count) #stars(problem.level)],
    ),
    [], ideas(problem),
  )},
))

#let key(version) = page(footer: footer(data.command), {
  set text(size: 10pt)
  grid(
    columns: (1fr, 1fr), column-gutter: if data.steps { 5mm } else { 10mm }, inset: (y: 2.3mm),
    stroke: (bottom: 0.3pt + luma(70%)),
    grid.header(grid.cell(colspan: 2, stroke: none, inset: (bottom: 2mm), {
      masthead((data.key-label, version.name, version.levels).filter(label => label != "").join(" · "))
      text(size: 9pt, fill: grey, data.key-note)
    })),
    ..if version.holders != "" { (grid.cell(colspan: 2, version.holders),) },
    ..numbered(version).map(pair => answers(..pair)),
  )
})

#let cutout(version, number, note, body) = block(width: 100%, height: 100%, inset: 4mm, {
  place(top + left, text(size: 8pt, fill: grey)[#number. #version.name])
  place(bottom + center, text(size: 7.5pt, fill: grey, note))
  align(center + horizon, body)
})

#let front(version, number, problem) = cutout(version, number, [#data.title \ #data.warning], {
  place(top + right, pupil-stars(problem.level))
  v(3mm)
  hand(problem.cards, calc.min(16mm, 66mm / problem.cards.len()))
  text(size: 16pt, weight: "bold")[\= #problem.target]
  if problem.first_step != none { block(above: 3mm, first-step(problem)) }
})

#let back(version, number, problem) = cutout(version, number, none, {
  stack(spacing: 3mm, puzzle(problem), ..solutions(problem))
})

// A sheet turns over its long edge, so the backs run from right to left.
#let cutouts(version) = for some in numbered(version).chunks(8) {
  for (part, side) in (questions: front, key: back) {
    if data.preview not in ("", part) { continue }
    page(footer: footer(if part == "key" { data.command } else { "" }), grid(
      columns: (1fr, 1fr), rows: (1fr,) * 4,
      ..some.enumerate().map(((place, pair)) => grid.cell(
        x: calc.rem(place + int(part == "key"), 2), y: calc.quo(place, 2),
        stroke: if part == "questions" { (thickness: 0.4pt, dash: "dashed") },
        side(version, ..pair),
      )),
    ))
  }
}

#let score-card(version) = if data.preview == "" {
  let numbers = range(1, calc.min(version.problems.len(), 24) + 1)
  page({
    with-qr(version, {
      masthead((data.score-card.title, version.name).filter(label => label != "").join(" · "))
      [#data.rules #data.score-card.rules]
    })
    table(
      columns: (16mm, ..(1fr,) * 4), rows: (12mm, 7.2mm), align: horizon, stroke: 0.5pt,
      [], ..(text(fill: grey, data.blanks.first()),) * 4,
      ..numbers.map(number => (str(number), [], [], [], [])).flatten(),
      strong(data.score-card.total), [], [], [], [],
    )
  })
}

// A letter would tell a pupil her tier.
#let own-version(copy) = {
  let version = data.versions.at(copy.version)
  version + (
    name: if data.tiered { "" } else { version.name },
    pupil: copy.pupil,
    group: copy.group,
    qr: if copy.qr == none { version.qr } else { copy.qr },
  )
}

#let parts = if data.style == "cutouts" { (cutouts, score-card) } else {
  (questions: questions, key: key).pairs().filter(((name, _)) => data.preview in ("", name)).map(array.last)
}
#for part in parts {
  let has-copies = part == questions and data.copies != ()
  for version in if has-copies { data.copies.map(own-version) } else { data.versions } {
    if data.duplex { pagebreak(weak: true, to: "odd") }
    part(version)
  }
}
