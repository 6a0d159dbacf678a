title: Machine learning
description: Twelve lectures in which every figure and number is computed by a tested algorithm.
titleSlide: true
footer: Machine learning
macros:
  R: \mathbb{R}
  E: \mathbb{E}
  T: ^{\mathsf{T}}
  norm: '\lVert #1 \rVert'
  argmin: \operatorname*{arg\,min}
  argmax: \operatorname*{arg\,max}
  tr: \operatorname{tr}
  sign: \operatorname{sign}
  soft: \operatorname{soft}
  Var: \operatorname{Var}
  Cov: \operatorname{Cov}
  diag: \operatorname{diag}
  rank: \operatorname{rank}
revealOptions:
  navigationMode: linear # the arrow keys visit every slide
