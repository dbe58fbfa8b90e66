#include "core/batches.h"

#include <string.h>

// Half the colours are for pairs of bodies, half for contacts with what never moves. In the last of
// each half a contact is alone in its batch, so a body may have any number of them.
enum { COLORS = 64, HALF = COLORS / 2 };

static bool forget(Batches *batches, const Arena *arena, size_t expected) {
    batches->recalls.count = 0;
    if (!listResize(&batches->firstRecall, (size_t)arena->bodyCount) ||
        !listReserve(&batches->recalls, expected))
        return false;
    memset(batches->firstRecall.items, 0xff, arena->bodyCount * sizeof(Index));
    return true;
}

static void keep(Batches *batches, Pair pair, uint32_t feature, float normal, float tangent) {
    Index *first = &batches->firstRecall.items[pair.a];
    batches->recalls.items[batches->recalls.count] =
        (Recall){pair.b, *first, feature, normal, tangent};
    *first = (Index)batches->recalls.count++;
}

bool batchesRecallWorld(Batches *batches, const Arena *arena) {
    const World *world = arena->tick->world;
    if (!forget(batches, arena, world->contacts.count)) return false;
    for (size_t i = 0; i < world->contacts.count; i++) {
        const ContactMemory *memory = &world->contacts.items[i];
        Pair pair = {arenaIndex(arena, memory->a), arenaIndex(arena, memory->b)};
        if (pair.a != NO_INDEX)
            keep(batches, pair, memory->feature, memory->normal, memory->tangent);
    }
    return true;
}

bool batchesRecallOwn(Batches *batches, const Arena *arena, double h) {
    if (!forget(batches, arena, batches->labels.count)) return false;
    double perTime = 1 / h;
    for (size_t i = 0; i < batches->labels.count; i++) {
        const Batch *batch = &batches->all.items[i / LANES];
        const Label *label = &batches->labels.items[i];
        if (batch->pushed[i % LANES] > 0)
            keep(batches, label->pair, label->feature,
                 rememberedForce(batch->pushed[i % LANES] * perTime),
                 rememberedForce(batch->rubbed[i % LANES] * perTime));
    }
    return true;
}

static Recall recall(const Batches *batches, Pair pair, int feature) {
    Index at = batches->firstRecall.items[pair.a];
    // A huge body's many contacts are all kept under it, and are not worth a long search.
    for (int looks = 0; at != NO_INDEX && looks < 256; looks++) {
        const Recall *known = &batches->recalls.items[at];
        if (known->b == pair.b && known->feature == (uint32_t)feature) return *known;
        at = known->next;
    }
    return (Recall){0};
}

typedef struct Packer {
    Batches *batches;
    const Arena *arena;
    Slot *slots;
    uint32_t still; // the slot of whatever never moves
    double h;
    size_t nextLane[COLORS]; // in the colour's open batch; a multiple of LANES where it has none
    size_t batchCount[COLORS];
} Packer;

static int chooseColor(Packer *packer, uint32_t a, uint32_t b) {
    uint64_t *used = packer->batches->colorsUsed.items;
    int first = a == packer->still || b == packer->still ? HALF : 0;
    int color = first + __builtin_ctzll(~((used[a] | used[b]) >> first) | 1ULL << (HALF - 1));
    used[a] |= 1ULL << color;
    used[b] |= 1ULL << color;
    used[packer->still] = 0;
    return color;
}

// SIZE_MAX when memory runs out.
static size_t takeLane(Packer *packer, int color) {
    Batches *batches = packer->batches;
    size_t *next = &packer->nextLane[color];
    if (*next % LANES != 0 && color % HALF != HALF - 1) return (*next)++;
    *next = batches->labels.count;
    if (!listResize(&batches->labels, *next + LANES) ||
        !listResize(&batches->all, *next / LANES + 1))
        return SIZE_MAX;
    Batch *batch = &batches->all.items[*next / LANES];
    *batch = (Batch){0};
    for (size_t lane = 0; lane < LANES; lane++) {
        batch->a[lane] = batch->b[lane] = packer->still;
        batches->labels.items[*next + lane] = (Label){{NO_INDEX, NO_INDEX}, 0, (uint8_t)color};
    }
    packer->batchCount[color]++;
    return (*next)++;
}

static void addPush(Slot *slot, Vec impulse, double torque) {
    slot->push[0] += impulse.x * slot->speed[3];
    slot->push[1] += impulse.y * slot->speed[3];
    slot->push[2] += torque * slot->moved[3];
}

static bool pack(Packer *packer, Pair pair, int feature, const Gap *gap) {
    const Mover *a = &packer->arena->movers.items[pair.a];
    const Mover *b = &packer->arena->movers.items[pair.b];
    uint32_t slotA = a->slot == NO_INDEX ? packer->still : a->slot;
    uint32_t slotB = b->slot == NO_INDEX ? packer->still : b->slot;
    int color = chooseColor(packer, slotA, slotB);
    size_t at = takeLane(packer, color);
    if (at == SIZE_MAX) return false;
    packer->batches->labels.items[at] = (Label){pair, (uint8_t)feature, (uint8_t)color};

    Vec n = gap->normal;
    double normalA = a->outline == OUTLINE_BALL ? 0 : vecCross(gap->armA, n);
    double normalB = b->outline == OUTLINE_BALL ? 0 : vecCross(gap->armB, n);
    double tangentA = vecDot(gap->armA, n);
    double tangentB = vecDot(gap->armB, n);
    double yield = a->inverseMass + b->inverseMass;
    double normalYield =
        yield + a->inverseInertia * normalA * normalA + b->inverseInertia * normalB * normalB;
    double tangentYield =
        yield + a->inverseInertia * tangentA * tangentA + b->inverseInertia * tangentB * tangentB;
    Recall force = recall(packer->batches, pair, feature);
    double size = lesser(moverSize(a), moverSize(b));
    if (gap->distance < -packer->batches->deepest * size)
        packer->batches->deepest = -gap->distance / size;
    double squeeze = allowedSqueeze(force.normal * packer->h * normalYield, size, packer->h,
                                    packer->arena->tick->dt);
    Surface surface = arenaSurface(packer->arena, pair.a, pair.b);

    Batch *batch = &packer->batches->all.items[at / LANES];
    size_t lane = at % LANES;
    double pushed = force.normal * packer->h;
    double rubbed = force.tangent * packer->h;
    batch->a[lane] = slotA;
    batch->b[lane] = slotB;
    batch->normalX[lane] = n.x;
    batch->normalY[lane] = n.y;
    batch->distance[lane] = greater(gap->distance, -squeeze);
    batch->normalLeverA[lane] = normalA;
    batch->normalLeverB[lane] = normalB;
    batch->tangentLeverA[lane] = tangentA;
    batch->tangentLeverB[lane] = tangentB;
    batch->normalMass[lane] = 1 / normalYield;
    batch->tangentMass[lane] = 1 / tangentYield;
    batch->friction[lane] = fabs(gap->slip) * packer->arena->tick->dt < 1e-3 * size
                                ? surface.staticFriction
                                : surface.friction;
    batch->pushed[lane] = pushed;
    batch->rubbed[lane] = rubbed;
    if (pushed == 0) return true;
    Vec impulse = vecRotate((Vec){pushed, rubbed}, n);
    addPush(&packer->slots[slotA], vecScale(impulse, -1), -(normalA * pushed + tangentA * rubbed));
    addPush(&packer->slots[slotB], impulse, normalB * pushed + tangentB * rubbed);
    return true;
}

static bool sortByColor(Batches *batches, const Packer *packer) {
    if (!listResize(&batches->order, batches->all.count)) return false;
    size_t next[COLORS];
    size_t total = 0;
    for (int color = 0; color < COLORS; color++) {
        next[color] = total;
        total += packer->batchCount[color];
    }
    batches->firstStill = next[HALF];
    for (uint32_t i = 0; i < batches->all.count; i++)
        batches->order.items[next[batches->labels.items[(size_t)i * LANES].color]++] = i;
    return true;
}

bool batchesBuild(Batches *batches, const Arena *arena, const Nearby *nearby, Slot *slots,
                  double h) {
    size_t count = nearby->members.count;
    Packer packer = {batches, arena, slots, (uint32_t)count, h, {0}, {0}};
    batches->all.count = batches->labels.count = 0;
    batches->deepest = 0;
    if (!listResize(&batches->colorsUsed, count + 1)) return false;
    memset(batches->colorsUsed.items, 0, (count + 1) * sizeof(uint64_t));
    for (size_t i = 0; i < nearby->pairs.count; i++) {
        Pair pair = nearby->pairs.items[i];
        double reach = nearbyReach(nearby, &arena->movers.items[pair.a]) +
                       nearbyReach(nearby, &arena->movers.items[pair.b]);
        if (pair.b >= arena->bodyCount) reach *= 2; // nothing may slip through a wall
        Gap gaps[2];
        int found = pairGaps(arena, pair, gaps);
        for (int feature = 0; feature < found; feature++)
            if (gaps[feature].distance < reach && !pack(&packer, pair, feature, &gaps[feature]))
                return false;
    }
    return sortByColor(batches, &packer);
}

void batchesFree(Batches *batches) {
    listFree(&batches->all);
    listFree(&batches->labels);
    listFree(&batches->order);
    listFree(&batches->colorsUsed);
    listFree(&batches->recalls);
    listFree(&batches->firstRecall);
}

size_t batchesBytes(const Batches *batches) {
    return listBytes(&batches->all) + listBytes(&batches->labels) + listBytes(&batches->order) +
           listBytes(&batches->colorsUsed) + listBytes(&batches->recalls) +
           listBytes(&batches->firstRecall);
}
