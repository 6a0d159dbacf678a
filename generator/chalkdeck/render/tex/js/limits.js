// Limits that are counted rather than timed, so that a formula is refused on every machine or on
// none. The limits on time and memory in engine.py only back them up.

const MAX_EXPANSIONS = 10000;
const MAX_TOKENS = 200000;
const MAX_ATOMS = 20000;
const MAX_IN_A_ROW = 3000; // KaTeX merges neighbouring symbols in quadratic time
const MAX_DEPTH = 100;
const MAX_EMS = 200;

const endless = () => new Problem("this formula expands to too much", "does a macro use itself?");

// Arguments are pushed back once for each level that they are nested in, as are expansions.
Expander.prototype.pushTokens = function (tokens) {
  if ((state.tokens += tokens.length) > MAX_TOKENS) throw endless();
  const stack = this.stack;
  for (let i = 0; i < tokens.length; i++) stack.push(tokens[i]);
};

Expander.prototype.countExpansion = function (amount) {
  if ((this.expansionCount += amount) > MAX_EXPANSIONS) throw endless();
};

const parseExpression = Parser.prototype.parseExpression;
Parser.prototype.parseExpression = function (breakOnInfix, breakOnTokenText) {
  if (++state.depth > MAX_DEPTH) {
    throw new Problem(`this formula is nested more than ${MAX_DEPTH} deep`);
  }
  const body = parseExpression.call(this, breakOnInfix, breakOnTokenText);
  state.depth--;
  if (body.length > MAX_IN_A_ROW) {
    throw new Problem("this formula has more than 3,000 symbols in a row", "split it up");
  }
  if ((state.atoms += body.length + 1) > MAX_ATOMS) throw endless();
  return body;
};
