// Letter case that no locale can change.
#ifndef PLUMMET_CORE_ASCII_H
#define PLUMMET_CORE_ASCII_H

static inline unsigned char asciiLower(char letter) {
    return (unsigned char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

#endif
