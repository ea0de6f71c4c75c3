"""Pure text tools for every other package: words, sentences, names, dates, codes and delicate topics."""
