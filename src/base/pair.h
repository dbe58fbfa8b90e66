// Two doubles that are worked on at once. Each gets the bits that it would get alone.
#ifndef PLUMMET_BASE_PAIR_H
#define PLUMMET_BASE_PAIR_H

typedef double Pair __attribute__((vector_size(2 * sizeof(double)), aligned(8), may_alias));

// Of two that stand side by side.
#define PAIR_AT(first) (*(Pair *)(first))
#define PAIR_OF(first) (*(const Pair *)(first))

#endif
