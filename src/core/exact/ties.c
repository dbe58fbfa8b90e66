#include "core/exact/ties.h"

Index tiesAdd(Ties *ties, Arena *arena, Tie tie) {
    Index index = ties->spare;
    if (index != NO_INDEX)
        ties->spare = ties->all.items[index].next[0];
    else if (tickAllocated(arena->tick, listPush(&ties->all, tie)))
        index = (Index)ties->all.count - 1;
    else
        return NO_INDEX;
    const Index ends[] = {tie.contact.a, tie.contact.b};
    for (int end = 0; end < 2; end++) {
        Mover *mover = &arena->movers.items[ends[end]];
        if (mover->role == ROLE_STILL) continue;
        tie.next[end] = mover->ties;
        mover->ties = index;
    }
    Mover *movers = arena->movers.items;
    tie.skin = skinOf(&movers[ends[0]], &movers[ends[1]], arena->tick->dt);
    if (!tie.link) tie.surface = arenaSurface(arena, ends[0], ends[1]);
    ties->all.items[index] = tie;
    return index;
}

void tiesCut(Ties *ties, Arena *arena, Index index) {
    Tie *tie = &ties->all.items[index];
    const Index ends[] = {tie->contact.a, tie->contact.b};
    for (int end = 0; end < 2; end++) {
        Mover *mover = &arena->movers.items[ends[end]];
        if (mover->role == ROLE_STILL) continue;
        Index *link = &mover->ties;
        while (*link != index) {
            Tie *before = &ties->all.items[*link];
            link = &before->next[before->contact.a != ends[end]];
        }
        *link = tie->next[end];
    }
    tie->cut = true;
    tie->next[0] = ties->spare;
    ties->spare = index;
}

static bool joins(const Tie *tie, Index a, Index b) {
    const Contact *contact = &tie->contact;
    return !tie->link &&
           ((contact->a == a && contact->b == b) || (contact->a == b && contact->b == a));
}

static Index listKeeper(const Arena *arena, Index a, Index b) {
    return arena->movers.items[a].role == ROLE_STILL ? b : a;
}

int tiesCount(const Ties *ties, const Arena *arena, Index a, Index b) {
    Index keeper = listKeeper(arena, a, b);
    int count = 0;
    FOR_EACH_TIE(ties, arena, keeper, t) count += joins(&ties->all.items[t], a, b);
    return count;
}

// Which corner stands on which face can change while the place stays, so places are compared.
bool tiesHold(const Ties *ties, const Arena *arena, const Contact *contact, const Gap *gap,
              const Party *first, const Party *second) {
    Index keeper = listKeeper(arena, first->index, second->index);
    Vec arm = contact->a == keeper ? gap->armA : gap->armB;
    double near = 1e-4 * lesser(moverSize(first->mover), moverSize(second->mover));
    FOR_EACH_TIE(ties, arena, keeper, t) {
        const Tie *tie = &ties->all.items[t];
        if (!joins(tie, first->index, second->index)) continue;
        Gap held = contactGap(&tie->contact, first, second);
        Vec offset = vecSub(tie->contact.a == keeper ? held.armA : held.armB, arm);
        if (vecLength(offset) < near + 8 * tie->skin) return true;
    }
    return false;
}
