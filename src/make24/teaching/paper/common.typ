// What a worksheet, the pupils' slips and the reports share.
#let data = json(bytes(sys.inputs.content))
#let chinese = ("Noto Sans CJK SC", "Noto Sans CJK TC")
#let traditional = data.language == "zh-Hant"
#let grey = luma(35%)

#let styled(body) = {
  set document(title: data.title, date: none)
  set text(
    font: ("Noto Sans", ..if traditional { chinese.rev() } else { chinese }),
    lang: data.language.slice(0, 2),
    region: if traditional { "tw" },
    size: 10.5pt,
    ligatures: false,
    hyphenate: false,
  )
  body
}

// These marks cannot be seen, but a fraction that is copied or read aloud keeps its meaning.
#let unseen(mark) = box(width: 0pt, text(size: 0.1pt, fill: white, mark))

#let formula(parts) = for part in parts {
  if type(part) == str {
    part
  } else if "raised" in part {
    box(baseline: -0.45em, text(size: 0.72em, unseen("^(") + formula(part.raised) + unseen(")")))
  } else if "root" in part {
    let under = box(inset: (x: 0.08em, top: 0.2em), stroke: (top: 0.05em), formula(part.root))
    box(inset: (left: 0.6em), context {
      let height = measure(under).height
      let sign = curve(stroke: 0.05em, curve.move((0em, height - 0.4em)),
        curve.line((0.12em, height - 0.48em)), curve.line((0.27em, height)), curve.line((0.5em, 0em)))
      place(top + left, dx: -0.5em, sign) + unseen("sqrt(") + under + unseen(")")
    })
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

// A hand in a line of text. Each card has a frame, so that 4 4 1 1 cannot be read as 4411.
#let hand(puzzle) = box({
  let card(value) = box(inset: (x: 0.3em), outset: (y: 0.25em), radius: 0.15em, stroke: 0.5pt, strong(value))
  puzzle.cards.map(card).join(" ")
  strong[ → #puzzle.target]
})
