// The reports for parents, a page for each child. All of their words come from reports.py.
#import "common.typ": data, formula, grey, hand, styled
#show: styled
// As wide as A4 and as high as US Letter, so that it prints on both.
#set page(width: 210mm, height: 279mm, margin: 18mm)
#let green = rgb("#14613f")
#let title(words) = block(above: 7mm, below: 3mm, text(size: 12pt, weight: "bold", words))

// A lesson with nothing handed in has no point.
#let plot(shares, width: 160mm, height: 32mm) = pad(left: 11mm, top: 2mm, bottom: 4mm, box(
  width: width, height: height,
  {
    set text(size: 8pt, fill: grey)
    for share in (0, 50, 100) {
      let y = height * (1 - share / 100)
      place(dy: y, line(length: width, stroke: 0.4pt + luma(75%)))
      place(dx: -11mm, dy: y - 1mm, box(width: 9mm, align(right)[#share%]))
    }
    let points = shares.enumerate().filter(((_, share)) => share != none).map(
      ((order, share)) => (width * (order + 0.5) / shares.len(), height * (1 - share)),
    )
    for (start, end) in points.windows(2) { place(line(start: start, end: end, stroke: 1.2pt + green)) }
    for (x, y) in points { place(dx: x - 1mm, dy: y - 1mm, circle(radius: 1mm, fill: green)) }
    place(dy: height + 2.5mm, box(width: width, data.dates.join(h(1fr))))
  },
))

#for report in data.pages {
  pagebreak(weak: true)
  // Whatever its length, a report keeps to its own page.
  block(height: 100%, breakable: false, {
    text(fill: grey)[#data.title #h(1fr) #data.class_name]
    block(above: 4mm, text(size: 19pt, weight: "bold", report.name))
    par(data.words.about)
    par(report.summary)
    title(data.words.plot)
    plot(report.shares)
    title(data.words.lessons)
    text(size: 9pt, grid(columns: (auto, 1fr, auto, auto), column-gutter: 5mm, row-gutter: 2mm, ..report.lessons.flatten()))
    title(data.words.home)
    par(report.task)
    for each in report.hands { block(above: 5mm, text(size: 13pt, hand(each)) + h(4mm) + box(width: 1fr, line(length: 100%, stroke: 0.5pt))) }
    place(bottom, text(size: 8pt, fill: grey, {
      data.words.answers
      for each in report.hands [#linebreak() #formula(each.answer)]
    }))
  })
}
