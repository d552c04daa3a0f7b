// What a worksheet and the pupils' slips share.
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
