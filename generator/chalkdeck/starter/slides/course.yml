# Settings for every deck in this folder. A deck's front matter overrides them.
title: My course
titleSlide: true
revealOptions:
  navigationMode: linear # the arrow keys visit every slide
