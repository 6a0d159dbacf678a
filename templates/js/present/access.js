// Names for screen readers, on what Markdown gives an author no way to name.
chalkdeck.on("start", () => {
  const unnamed = ":not([aria-label], [aria-labelledby], [title], [id], label *)";
  for (const box of chalkdeck.all(document, `.slides li input[type=checkbox][disabled]${unnamed}`)) {
    box.setAttribute("aria-label", box.checked ? "Done" : "To do");
  }
  for (const frame of chalkdeck.all(document, `.slides iframe${unnamed}`)) frame.title = "Embedded page";
});
