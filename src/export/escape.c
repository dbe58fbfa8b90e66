#include "export/escape.h"

#include <string.h>

// Adds `words` safely, with `replacement` for each `special`.
static void addReplacing(Text *text, const char *words, char special, const char *replacement) {
    for (const char *found; (found = strchr(words, special)); words = found + 1) {
        textAddSafe(text, words, (size_t)(found - words));
        textAdd(text, replacement);
    }
    textAddSafe(text, words, strlen(words));
}

void escapeCsv(Text *text, const char *words) {
    const char *quote = strpbrk(words, "\",") ? "\"" : "";
    textAdd(text, quote);
    if (strspn(words, "=+-@\t\r") > 0) textAdd(text, "'");
    addReplacing(text, words, '"', "\"\"");
    textAdd(text, quote);
}

void escapeJson(Text *text, const char *words) {
    textAdd(text, "\"");
    for (const char *end = words + strlen(words); words < end;) {
        uint32_t code = utf8Next(&words, end);
        if (code == '"' || code == '\\')
            textPrintf(text, "\\%c", (char)code);
        else if (!codeIsSafe(code) && code <= 0xFFFF)
            textPrintf(text, "\\u%04x", (unsigned)code);
        else
            textAddCode(text, code);
    }
    textAdd(text, "\"");
}

void escapeXml(Text *text, const char *words) {
    for (const char *end = words + strlen(words); words < end;) {
        uint32_t code = utf8Next(&words, end);
        bool legal = code == '\n' || (codeIsSafe(code) && code != 0xFFFE && code != 0xFFFF);
        switch (code) {
        case '<': textAdd(text, "&lt;"); break;
        case '>': textAdd(text, "&gt;"); break;
        case '&': textAdd(text, "&amp;"); break;
        case '"': textAdd(text, "&quot;"); break;
        default: textAddCode(text, legal ? code : '?');
        }
    }
}

void escapeShell(Text *text, const char *word) {
    static const char BARE[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                               "0123456789_-+=./,:";
    const char *quote = word[0] && !word[strspn(word, BARE)] ? "" : "'";
    textAdd(text, quote);
    addReplacing(text, word, '\'', "'\\''");
    textAdd(text, quote);
}
