package dev.snowtag.tagging.session;

/** Tells quickly that SQL lacks a word, which spares nearly all of it the lexer. */
final class WordSearch {
  private WordSearch() {}

  /**
   * Searches in any case. An occurrence covers one of every so many characters, so only those are
   * read, and the text around one only where the word has that letter.
   */
  static boolean mentions(String sql, String word) {
    int letters = 0;
    for (int i = 0; i < word.length(); i++) {
      letters |= letterBit(word.charAt(i));
    }
    for (int at = word.length() - 1; at < sql.length(); at += word.length()) {
      int letter = letterBit(sql.charAt(at));
      for (int i = 0; (letters & letter) != 0 && i < word.length(); i++) {
        if (letterBit(word.charAt(i)) == letter && startsAt(sql, at - i, word)) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean startsAt(String sql, int start, String word) {
    int last = word.length() - 1;
    return start + last < sql.length()
        && letterBit(sql.charAt(start)) == letterBit(word.charAt(0))
        && letterBit(sql.charAt(start + last)) == letterBit(word.charAt(last))
        && sql.regionMatches(true, start, word, 0, word.length());
  }

  /** The same for both cases of an ASCII letter. */
  private static int letterBit(char c) {
    return 1 << (c & 31);
  }
}
