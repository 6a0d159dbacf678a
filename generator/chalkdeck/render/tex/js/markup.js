const { Span, SymbolNode } = katex.__domTree;
