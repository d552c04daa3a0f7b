// The reports for parents, a page for each child. All of their words come from reports.py.
#import "common.typ": data, formula, grey, hand, styled
#show: styled
// As wide as A4 and as high as US Letter, so that it prints on both.
#set page(width: 210mm, height: 279mm, margin: 18mm)
#let green = rgb("#14613f")
#let title(words) = block(above: 6mm, below: 3mm, text(size: 12pt, weight: "bold", words))

// A bar for each marked lesson, as high as all that she had solved by then.
#let plot(solved, dates, width: 174mm, height: 24mm) = {
  set text(size: 8pt, fill: grey)
  let each = calc.min(width / solved.len(), 29mm)
  let is-roomy = each >= 7mm
  box(width: width, height: height + 10mm, {
    for (order, count) in solved.enumerate() {
      let bar = height * count / calc.max(solved.last(), 1)
      let top = height + 4mm - bar
      place(dx: each * (order + 0.15), dy: top, rect(width: each * 0.7, height: bar, fill: green))
      if is-roomy or order == solved.len() - 1 {
        place(dx: each * (order + 0.5) - 5mm, dy: top - 3.2mm, box(width: 10mm, align(center)[#count]))
      }
    }
    place(dy: height + 4mm, line(length: each * solved.len(), stroke: 0.4pt + grey))
    place(dy: height + 6mm, box(width: each * solved.len(), dates.join(h(1fr))))
  })
}

#let home(practice) = {
  let example = practice.example
  if example != none {
    title(data.words.example)
    par(example.words)
    block(above: 4mm, text(size: 12pt, hand(example) + h(8mm) + formula(example.answer)))
  }
  title(data.words.home)
  par(practice.task)
  for each in practice.hands { block(above: 6mm, text(size: 13pt, hand(each)) + h(4mm) + box(width: 1fr, line(length: 100%, stroke: 0.5pt))) }
  place(bottom, text(size: 8pt, fill: grey, {
    data.words.answers
    for each in practice.hands [#linebreak() #formula(each.answer)]
  }))
}

#for report in data.pages {
  pagebreak(weak: true)
  // Whatever its length, a report keeps to its own page.
  block(height: 100%, breakable: false, {
    text(fill: grey)[#data.title #h(1fr) #data.class_name]
    block(above: 4mm, text(size: 19pt, weight: "bold", report.name))
    par(data.words.about)
    par(report.summary)
    if report.solved.len() > 1 {
      title(data.words.plot)
      plot(report.solved, report.dates)
    }
    if report.lessons != () {
      title(data.words.lessons)
      text(size: 9pt, grid(columns: (auto, auto, auto, auto), column-gutter: 7mm, row-gutter: 2mm, ..report.lessons.flatten()))
    }
    if report.home != none { home(report.home) }
  })
}
