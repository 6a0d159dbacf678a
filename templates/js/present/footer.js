// A title slide has no footer text and no number.
chalkdeck.on("ready", () => {
  const mark = () => Reveal.getRevealElement().classList.toggle(
    "cd-on-title", !Reveal.isPrintView() && Boolean(Reveal.getCurrentSlide()?.matches(".title-slide")));
  Reveal.on("slidechanged", mark);
  mark();
});
