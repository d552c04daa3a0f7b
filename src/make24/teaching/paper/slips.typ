// The pupils' slips, two columns to a page. All of their words come from slips.py.
#import "common.typ": data, formula, grey, hand, styled
#show: styled
#set text(size: 9.5pt)
// As wide as A4 and as high as US Letter, so that it prints on both.
#set page(width: 210mm, height: 279mm, margin: 10mm, columns: 2)
#set columns(gutter: 0mm)
#let (column-width, column-height, inset) = (95mm, 258.9mm, 4mm)
// A long answer with no spaces must still wrap.
#show regex("\\S{30}"): it => it + sym.zws

#let mistake(each) = block(breakable: false, above: 3.2mm, {
  strong(each.number)
  if each.hand != false [ #hand(each.hand)]
  if each.answer != "" [#h(1em) #each.answer]
  if each.message != "" { linebreak() + text(fill: grey, each.message) }
  if each.right != () [#linebreak() #data.words.right #box(formula(each.right))]
})

#let words(number, slip) = {
  text(size: 7.5pt, fill: grey)[#data.title #h(1fr) #number]
  v(-1mm)
  set par(spacing: 3mm)
  text(size: 14pt, weight: "bold", grid(columns: (1fr, auto), gutter: 3mm, slip.name, slip.score))
  if slip.is_praised [#data.words.praise ]
  slip.hinted
  slip.mistakes.map(mistake).join()
  if slip.try != none {
    block(breakable: false, above: 4mm, {
      [#data.words.try #hand(slip.try)]
      v(6mm)
      line(length: 100%, stroke: 0.5pt)
    })
  }
}

// All slips are equally high, so that a stack of pages is cut along the same lines.
// One that is longer than a page runs on.
#context {
  let slips = data.slips.enumerate(start: 1).map(((number, slip)) => words(number, slip))
  let heights = slips.map(slip => measure(slip, width: column-width - 2 * inset).height + 2 * inset)
  let highest = calc.max(40mm, ..heights.filter(height => height <= column-height))
  let height = column-height / calc.floor(column-height / highest)
  for (slip, own) in slips.zip(heights) {
    let is-long = own > column-height
    block(
      width: 100%, height: if is-long { auto } else { height }, breakable: is-long,
      inset: inset, spacing: 0mm, stroke: (thickness: 0.4pt, dash: "dashed"), slip,
    )
    if is-long { colbreak(weak: true) }
  }
}
