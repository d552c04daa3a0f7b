// The pupils' slips, two columns to a page. All of their words come from slips.py.
#import "common.typ": data, grey, styled
#show: styled
#set text(size: 9.5pt)
// As wide as A4 and as high as US Letter, so that it prints on both.
#set page(width: 210mm, height: 279mm, margin: 10mm, columns: 2)
#set columns(gutter: 4mm)
// A long answer with no spaces must still wrap.
#show regex("\\S{30}"): it => it + sym.zws

#let mistake(each) = block(breakable: false, above: 3.2mm, {
  strong(each.question)
  if each.answer != "" [#h(1em) #each.answer]
  linebreak()
  text(fill: grey, each.message)
  if each.right != "" [#linebreak() #data.words.right #box(each.right)]
})

#for (number, slip) in data.slips.enumerate(start: 1) {
  block(
    width: 100%, inset: 4mm, spacing: 4mm, breakable: slip.mistakes.len() > 8,
    stroke: (thickness: 0.4pt, dash: "dashed"),
    {
      text(size: 7.5pt, fill: grey)[#data.title #h(1fr) #number]
      v(-1mm)
      set par(spacing: 3mm)
      text(size: 14pt, weight: "bold", grid(columns: (1fr, auto), gutter: 3mm, slip.name, slip.score))
      if slip.mistakes == () { data.words.praise }
      slip.mistakes.map(mistake).join()
      if slip.try != "" {
        block(breakable: false, above: 4mm, {
          [#data.words.try #strong(slip.try)]
          v(6mm)
          line(length: 100%, stroke: 0.5pt)
        })
      }
    },
  )
}
