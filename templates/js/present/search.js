// Finds slides by their words and TeX. Only the speaker's window looks in notes.
(() => {
  "use strict";
  const { all, tools } = chalkdeck;
  const { el, textOf, remembered } = tools;

  /** Lower case without accents, letter for letter, so that positions stay the same. */
  const fold = (text) => text.replace(/[^\0-@[-\x7f]/g, (letter) => letter.normalize("NFD")[0].toLowerCase()[0]);

  const indexed = remembered((slide) => {
    const isPrivate = tools.inView("speaker");
    const heading = tools.headingOf(slide);
    return {
      text: fold(textOf(slide, isPrivate ? "script" : "aside.notes")),
      title: heading ? fold(textOf(heading)) : "",
      // A solution can be found, but an excerpt must not give it away.
      quotable: textOf(slide, isPrivate ? "script" : "aside.notes, .solution, .quiz-answer"),
    };
  });

  function excerpt({ quotable, title }, words) {
    const body = fold(quotable).startsWith(title) ? quotable.slice(title.length).trim() : quotable;
    const word = words.find((each) => fold(body).includes(each));
    if (!word) return [];
    const at = fold(body).indexOf(word);
    const before = at > 30 ? `…${body.slice(at - 30, at).replace(/^\S*\s/, "")}` : body.slice(0, at);
    const end = at + word.length;
    return [before, el("mark", {}, body.slice(at, end)), body.slice(end, end + 90)];
  }

  /** The fragment that must be shown for a word to be read, if one must. */
  function fragmentWith(slide, word) {
    const holds = (element, without) => fold(textOf(element, `aside.notes, .solution, ${without}`)).includes(word);
    if (holds(slide, ".fragment")) return undefined;
    return all(slide, ".fragment:not(.solution *)").find((each) => holds(each, ".quiz-answer"));
  }

  /** `[{slide, excerpt, fragment}]` for slides with every word, those with them in the title first. */
  tools.search = (query) => {
    const words = fold(query).trim().split(/\s+/);
    const has = (part) => (slide) => words.every((word) => indexed(slide)[part].includes(word));
    const found = chalkdeck.slides().filter(has("text"));
    return [...new Set([...found.filter(has("title")), ...found])].map((slide) => ({
      slide,
      excerpt: excerpt(indexed(slide), words),
      fragment: () => fragmentWith(slide, words[0]),
    }));
  };
})();
